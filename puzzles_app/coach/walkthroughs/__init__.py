"""The story of a puzzle's solve, beside the player's own route."""
