"""Running a set as a round: hosting, joining, the standings, and what follows it."""
