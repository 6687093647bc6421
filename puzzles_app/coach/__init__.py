"""Learning: hints, lessons, patterns, reviews and walkthroughs."""
