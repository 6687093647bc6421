"""Training on positions: ratings, repetition, the course and the sprint. It adds nothing to the boards."""
