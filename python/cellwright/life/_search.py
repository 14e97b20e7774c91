"""Censuses of soups, and scans of many rules."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, Unpack

from .. import _native
from .._support import Path, Progress, Resources, Size, keywords, to_file, to_memory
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

    def save(self, path: Path, *, title: str | None = None, force: bool = False) -> None:
        """Writes .json, .html or .csv. Results that these lack are replaced only with `force`."""
        self._found.write(to_file(path), keywords(title=title, force=force))

    def to_bytes(self, extension: str, *, title: str | None = None) -> bytes:
        return self._found.write(to_memory(extension), keywords(title=title))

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
        #: Whether it has every soup that was asked for.
        self.complete: bool = keys["complete"]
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
        shards = [shard.to_bytes("json") for shard in (self, *others)]
        return type(self)(_native.Census.merge(shards))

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
        #: Whether every rule has been surveyed.
        self.complete: bool = keys["complete"]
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
    soups: int | None = None,
    seed: int | None = None,
    client: "Client | None" = None,
    *,
    first: int | None = None,
    region: Size | None = None,
    density: float | None = None,
    symmetry: str | None = None,
    max_generations: int | None = None,
    checkpoint: Path | None = None,
    force: bool = False,
    progress: Progress | None = None,
    **resources: Unpack[Resources],
) -> Census:
    """Runs soups (100,000 by default) until they settle, and counts the objects that they leave.

    With a Dask `client` the work is spread over its cluster, and the result is the same.
    `checkpoint` names a .json file that is kept up to date, and from which the same call goes on.
    If it holds other results, the call is refused without `force`. `progress` counts soups.
    """
    given = keywords(
        resources,
        rule=rule,
        soups=soups,
        seed=seed,
        first=first,
        region=region,
        density=density,
        symmetry=symmetry,
        max_generations=max_generations,
        checkpoint=checkpoint,
        force=force,
    )
    if client is None:
        return Census(_native.Census.take(given, progress))

    from ._cluster import spread_census

    return Census(spread_census(client, given, keywords(resources), progress))


def scan(
    rules: Iterable[str | int] | Path | None = None,
    soups: int | None = None,
    seed: int | None = None,
    client: "Client | None" = None,
    *,
    family: str | None = None,
    sample: int | None = None,
    checkpoint: Path | None = None,
    force: bool = False,
    progress: Progress | None = None,
    **resources: Unpack[Resources],
) -> Scan:
    """Takes a census of mixed symmetry under each of many rules, and keeps the spaceships.

    `rules` is a list of rules, or the name of a file with one on each line. `family` gives them by
    ranges instead, such as "4..5,5..7,5,5..6". `soups` is for each rule (1,000 by default). The
    rest is as for `census`, but `progress` counts rules.
    """
    if (rules is None) == (family is None):
        raise ValueError("a scan needs its rules; give either `rules` or `family`")
    given = keywords(
        resources,
        soups=soups,
        seed=seed,
        family=family,
        sample=sample,
        checkpoint=checkpoint,
        force=force,
    )
    listed: list[str] = []
    if isinstance(rules, str | os.PathLike):
        given["rules"] = rules
    elif rules is not None:
        listed = [str(rule) for rule in rules]
    if client is None:
        return Scan(_native.Scan.take(listed, given, progress))

    from ._cluster import spread_scan

    return Scan(spread_scan(client, listed, given, keywords(resources), progress))
