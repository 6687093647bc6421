"""Positions to train on: cutting them from puzzles, the library of them, and judging an answer."""
