"""Sets of puzzles: making one, playing it as a pack, and printing it. leaderboard/rounds runs one."""
