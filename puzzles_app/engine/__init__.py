"""The game itself: rules, solvers and generator. Nothing here knows of Django or of the site.

A cell is its place in row order, `row * width + column`, and a shading is the set of its black cells.
"""
