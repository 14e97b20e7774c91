"""Passing arguments to the compiled module, and its warnings back."""

import operator
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from types import FrameType
from typing import Any, Literal, TypedDict

Path = str | os.PathLike[str]
#: One side for all, each side, or text such as "64x32x16".
Size = int | Iterable[int] | str
#: Called now and then with the work that is done and the work in all. If it raises, the work stops.
Progress = Callable[[int, int], object]


class CellwrightWarning(UserWarning):
    """Something was guessed or left out, or may be a surprise, and the work went on."""

    kind: Literal["guess", "loss", "information"]


class Resources(TypedDict, total=False):
    """What a piece of work may use. None of it changes a result."""

    threads: int
    backend: str
    max_memory: int | str


def warn(message: str, kind: Literal["guess", "loss", "information"]) -> None:
    """Blames the first caller outside the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "cellwright":
        frame = frame.f_back
        level += 1
    warning = CellwrightWarning(message)
    warning.kind = kind
    warnings.warn(warning, stacklevel=level)


def keywords(
    options: Mapping[str, object] | None = None, known: Any = Resources, /, **named: object
) -> dict[str, object]:
    """A call's keywords, for the compiled module. `known` is the TypedDict of `options`."""
    for name in (options or {}).keys() - known.__annotations__.keys():
        choices = ", ".join(known.__annotations__)
        raise TypeError(f"unexpected keyword argument {name!r}; the options are {choices}")
    return {**(options or {}), **named}


def point(values: Iterable[int]) -> list[int]:
    numbers = [operator.index(value) for value in values]
    if any(abs(number) >= 2**63 for number in numbers):
        raise ValueError(f"the point {tuple(numbers)} is too far away; use smaller numbers")
    return numbers


def to_file(path: Path) -> tuple[str, bool]:
    return os.fspath(path), True


def to_memory(extension: str) -> tuple[str, bool]:
    if "%" in extension:
        raise ValueError(f"{extension!r} names many files; use save() for numbered frames")
    return f"data.{extension.lstrip('.')}", False
