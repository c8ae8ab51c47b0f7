"""What all programs that play have in common, whatever protocol they speak."""
