"""Life in three dimensions. Arrays are indexed [x, y, z], and hold 0 for dead and 1 for live."""

from .._support import Resources
from ._objects import Identity, Object, identify, patterns, rules
from ._search import Census, Scan, Survey, census, scan
from ._universe import Look, Setup, Universe, run

__all__ = [
    "Census",
    "Identity",
    "Look",
    "Object",
    "Resources",
    "Scan",
    "Setup",
    "Survey",
    "Universe",
    "census",
    "identify",
    "patterns",
    "rules",
    "run",
    "scan",
]
