"""Making puzzles ahead, giving them their dates, and finding one that is out."""
