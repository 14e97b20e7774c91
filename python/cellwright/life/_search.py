"""Censuses of soups, and scans of many rules."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, Unpack

from .. import _native
from .._support import Path, Progress, Resources, Size, counting, flags, to_file, to_memory
from ._objects import Object, object_from
from ._universe import Universe

if TYPE_CHECKING:
    from distributed import Client


class _Report(ABC):
    """What a census and a scan have alike: their JSON and their files."""

    def __init__(self, found: _native.Census | _native.Scan) -> None:
        self._found = found

    @classmethod
    @abstractmethod
    def from_bytes(cls, data: bytes) -> Self: ...

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `life census` or `life scan`."""
        return dict(json.loads(self._found.json()))

    def save(self, path: Path, *, title: str | None = None) -> None:
        """Writes .json, .html or .csv."""
        self._found.write(to_file(path), title)

    def to_bytes(self, extension: str, *, title: str | None = None) -> bytes:
        return self._found.write(to_memory(extension), title)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes("json"),)


class Census(_Report):
    """What some soups left."""

    _found: _native.Census

    def __init__(self, counted: _native.Census) -> None:
        super().__init__(counted)
        keys = self.to_dict()
        self.rule: str = keys["rule"]
        self.seed: int = keys["seed"]
        self.soups: int = keys["soups"]
        self.died: int = keys["died"]
        self.unsettled: int = keys["unsettled"]
        #: The most frequent first.
        self.objects: list[Object] = [object_from(it, self.rule) for it in keys["objects"]]
        self.spaceships: list[Object] = [it for it in self.objects if it.kind == "spaceship"]

    @classmethod
    def open(cls, path: Path) -> Self:
        """Reads the .json of a census, or a checkpoint."""
        return cls(_native.Census.read(os.fspath(path)))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(_native.Census.read(bytes(data)))

    def merge(self, *others: Self) -> Self:
        """The sum of shards, which may differ only in `first` and `soups`."""
        total = self._found.blank()
        for shard in (self, *others):
            total.merge(shard._found)
        return type(self)(total)

    def soup(self, number: int) -> Universe:
        """The soup of this number, such as an object's `first_soup`."""
        return Universe._of(self._found.soup(number, {}))

    def __repr__(self) -> str:
        found = (
            f"{len(self.objects)} different objects, of which spaceships: {len(self.spaceships)}"
        )
        return f"<Census of {self.rule}, seed {self.seed}: {self.soups:,} soups, {found}>"


@dataclass(frozen=True, kw_only=True)
class Survey:
    """What a scan found under one rule, whose `behaviour` is dying, settling or growing."""

    rule: str
    behaviour: str
    soups: int
    unsettled: int
    spaceships: list[Object]


class Scan(_Report):
    """The spaceships of many rules."""

    def __init__(self, surveyed: _native.Scan) -> None:
        super().__init__(surveyed)
        keys = self.to_dict()
        self.seed: int = keys["seed"]
        self.rules: list[Survey] = [
            Survey(**{**it, "spaceships": [object_from(o, it["rule"]) for o in it["spaceships"]]})
            for it in keys["rules"]
        ]
        self.spaceships: list[Object] = [ship for it in self.rules for ship in it.spaceships]

    @classmethod
    def open(cls, path: Path) -> Self:
        """Reads the .json of a scan, or a checkpoint."""
        return cls(_native.Scan.read(os.fspath(path)))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(_native.Scan.read(bytes(data)))

    def __repr__(self) -> str:
        found = f"spaceships: {len(self.spaceships)}"
        return f"<Scan of {len(self.rules)} rules, seed {self.seed}, {found}>"


def census(
    rule: str | int,
    soups: int = 100_000,
    seed: int | None = None,
    client: "Client | None" = None,
    *,
    first: int = 0,
    region: Size | None = None,
    density: float | None = None,
    symmetry: str | None = None,
    max_generations: int | None = None,
    checkpoint: Path | None = None,
    progress: Progress | None = None,
    **resources: Unpack[Resources],
) -> Census:
    """Runs soups until they settle, and counts the objects that they leave.

    With a Dask `client` the work is spread over its cluster, and the result is the same.
    `checkpoint` names a .json file that is kept up to date, and from which the same call goes on.
    `progress` counts soups.
    """
    means = flags(resources)
    given = flags(rule=rule, soups=soups, seed=seed, first=first, region=region, density=density)
    given |= flags(symmetry=symmetry, max_generations=max_generations)
    counted = _native.Census.plan(
        given | means, None if checkpoint is None else os.fspath(checkpoint)
    )
    gaps = counted.gaps()
    total = counted.soups + sum(end - start for start, end in gaps)
    try:
        if client is not None:
            from ._cluster import spread_census

            spread_census(client, counted, means, counting(progress, 0, total))
        else:
            for start, end in gaps:
                counted.run(start, end, means, counting(progress, counted.soups, total))
    finally:
        counted.keep(is_last=True)
    return Census(counted)


def scan(
    rules: Iterable[str | int] | Path | None = None,
    soups: int = 1000,
    seed: int | None = None,
    client: "Client | None" = None,
    *,
    family: str | None = None,
    sample: int | None = None,
    checkpoint: Path | None = None,
    progress: Progress | None = None,
    **resources: Unpack[Resources],
) -> Scan:
    """Takes a census of mixed symmetry under each of many rules, and keeps the spaceships.

    `rules` is a list of rules, or the name of a file with one on each line. `family` gives them by
    ranges instead, such as "4..5,5..7,5,5..6". The rest is as for `census`, but `progress` counts
    rules.
    """
    if (rules is None) == (family is None):
        raise ValueError("a scan needs its rules; give either `rules` or `family`")
    means = flags(resources)
    given = flags(soups=soups, seed=seed, family=family, sample=sample)
    listed: list[str] = []
    if isinstance(rules, str | os.PathLike):
        given["rules"] = os.fspath(rules)
    elif rules is not None:
        listed = [str(rule) for rule in rules]
    kept = None if checkpoint is None else os.fspath(checkpoint)
    surveyed = _native.Scan.plan(listed, given | means, kept)
    try:
        if client is not None:
            from ._cluster import spread_scan

            spread_scan(client, surveyed, means, counting(progress, 0, surveyed.rules))
        else:
            surveyed.run(means, counting(progress, surveyed.finished, surveyed.rules))
    finally:
        surveyed.keep(is_last=True)
    return Scan(surveyed)
