"""The pages that list the dated puzzles: Today, the archive and the specials."""
