"""A workbench for cellular automata: `life` is Life in three dimensions, and `maze` is mazes.

Bad input raises ValueError, work past the memory limit MemoryError, and a file that cannot be read
or written OSError, each with the command line's message.
"""

from . import life, maze
from ._native import VERSION
from ._support import CellwrightWarning

__version__: str = VERSION
__all__ = ["CellwrightWarning", "life", "maze"]
