"""The Go Text Protocol, version 2, in both directions."""
