"""The extra puzzles: each week a Giant, a variation and an Expert, and each month a 25x25."""
