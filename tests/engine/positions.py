"""Positions of training's library, as examples of their patterns."""

from puzzles_app.engine.hints.examples import Example
from puzzles_app.engine.training import library
from puzzles_app.engine.training.judging import own_step


def from_the_library(code, count=1):
    cuts = [listed.cut for listed in library.positions()[code][:count]]
    return [Example(cut.grid, cut.black, cut.white, own_step(cut)) for cut in cuts]
