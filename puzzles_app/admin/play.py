"""Players and their attempts."""
