"""A setter's public page, and how solvers fared at their puzzles."""
