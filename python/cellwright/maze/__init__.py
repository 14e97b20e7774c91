"""Mazes of blocks. Arrays are true for wall, and indexed [y, x], or in three dimensions [x, y, z].

Points are (x, y) or (x, y, z), as on the command line.
"""

from ._making import BookOptions, Recipe, book, generate
from ._maze import Canvas, Maze, Reading
from ._solving import Solution, solve

__all__ = [
    "BookOptions",
    "Canvas",
    "Maze",
    "Reading",
    "Recipe",
    "Solution",
    "book",
    "generate",
    "solve",
]
