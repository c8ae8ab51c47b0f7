"""Where games are played, and where they are kept."""
