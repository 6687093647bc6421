"""What the other features add to a finished puzzle's panel."""
