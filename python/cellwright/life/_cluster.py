"""Spreading a census or a scan over a Dask cluster.

A soup depends only on its number, so a shard is a range of numbers and any worker may run it, or
run it again. Each is merged once, here, as it returns.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed

from .. import _native

# A shard aims to take this long: enough to hide its overheads, and little to lose.
_SHARD_SECONDS = 5.0
# Towards the end shards shrink to this, so that all the workers finish together.
_LAST_SHARD_SECONDS = 0.2
_FIRST_SHARD_SOUPS = 512
# For each thread of the cluster: one shard running, and one waiting beside it.
_SHARDS_A_THREAD = 2
# The rules of a scan that may be begun before the oldest is finished, for each shard in flight.
_RULES_A_SHARD = 16
_SECONDS_BETWEEN_HEAD_COUNTS = 2.0
# Dask itself gives a shard up once a few workers have died with it.
_RESUBMISSIONS = 3

_Flags = dict[str, str]
_Report = Callable[[int], object] | None
#: A census as JSON, the seconds that it took, and whether its rule is worth more soups.
_Answer = tuple[bytes, float, bool]


def _run_shard(version: str, census: bytes, soups: range, is_trial: bool, means: _Flags) -> _Answer:
    if version != _native.VERSION:
        raise RuntimeError(
            f"a worker has cellwright {_native.VERSION} and the client has {version}; "
            "install the same version on all"
        )
    began, counted, goes_on = time.perf_counter(), _native.Census.read(census), True
    if is_trial:
        goes_on = counted.run_trials(soups.stop, means)
    else:
        counted.run(soups.start, soups.stop, means, None)
    return counted.json().encode(), time.perf_counter() - began, goes_on


@dataclass(eq=False)
class _Share:
    """The census of one rule, and its soups that have not been sent out."""

    counted: _native.Census | None
    #: In a scan, the soups for the rule, until a trial of a few has said whether to run them.
    on_trial: int = 0
    gaps: deque[range] = field(default_factory=deque)
    in_flight: int = 0
    soups_a_second: float | None = None

    def __post_init__(self) -> None:
        if not self.on_trial:
            self.find_gaps()

    def find_gaps(self) -> None:
        self.gaps.extend(range(*gap) for gap in (self.counted.gaps() if self.counted else []))

    def is_ready(self) -> bool:
        return not self.in_flight if self.on_trial else bool(self.gaps)

    def is_finished(self) -> bool:
        return not (self.on_trial or self.gaps or self.in_flight)

    def take(self, window: int) -> range:
        self.in_flight += 1
        if self.on_trial:
            return range(self.on_trial)
        gap, size = self.gaps.popleft(), _FIRST_SHARD_SOUPS
        if pace := self.soups_a_second:
            left = len(gap) + sum(map(len, self.gaps))
            fair = max(left / window, pace * _LAST_SHARD_SECONDS, 1)
            size = int(min(fair, pace * _SHARD_SECONDS + 1))
        if gap[size:]:
            self.gaps.appendleft(gap[size:])
        return gap[:size]

    def accept(self, answer: _Answer) -> None:
        text, seconds, goes_on = answer
        shard = _native.Census.read(text)
        self.in_flight -= 1
        self.soups_a_second = shard.soups / max(seconds, 1e-3)
        assert self.counted is not None
        if self.on_trial:
            # A trial goes on from what was counted, so it replaces that.
            self.counted.replace(shard)
            self.on_trial = 0
            if goes_on:
                self.find_gaps()
        else:
            self.counted.merge(shard)


class _Dispatch:
    """Keeps a bounded number of shards in flight."""

    def __init__(self, client: Client, waiting: Iterator[_Share], means: _Flags) -> None:
        self.client, self.waiting = client, waiting
        # Each of a worker's threads runs a shard, so by default a shard takes only one.
        self.means = {"threads": "1", **means}
        self.begun: deque[_Share] = deque()
        self.flying: dict[Future[_Answer], tuple[_Share, tuple[Any, ...], int]] = {}
        self.returns = as_completed(loop=client.loop)
        self.window, self.counted_at = 0, -float("inf")

    def fill(self) -> None:
        if time.monotonic() - self.counted_at > _SECONDS_BETWEEN_HEAD_COUNTS:
            self.window = _SHARDS_A_THREAD * max(1, sum(self.client.nthreads().values()))
            self.counted_at = time.monotonic()
        while len(self.flying) < self.window:
            if share := next((it for it in self.begun if it.is_ready()), None):
                assert share.counted is not None
                start = share.counted if share.on_trial else share.counted.blank()
                shard = (start.json().encode(), share.take(self.window), bool(share.on_trial))
                self.submit(share, (_native.VERSION, *shard, self.means), _RESUBMISSIONS)
            elif len(self.begun) < _RULES_A_SHARD * self.window and (
                share := next(self.waiting, None)
            ):
                self.begun.append(share)
            else:
                return

    def submit(self, share: _Share, arguments: tuple[Any, ...], resubmissions: int) -> None:
        future = self.client.submit(_run_shard, *arguments, pure=False)
        self.flying[future] = (share, arguments, resubmissions)
        self.returns.add(future)

    def merge_one(self) -> None:
        future = next(self.returns)
        share, arguments, resubmissions = self.flying.pop(future)
        try:
            share.accept(future.result())
        except KilledWorker:
            if not resubmissions:
                raise
            self.submit(share, arguments, resubmissions - 1)
        finally:
            future.release()

    def run(self) -> Iterator[_Share]:
        """Gives the oldest share whenever a shard has returned, and each for the last time when
        it is finished."""
        try:
            self.fill()
            while self.begun:
                if self.begun[0].is_finished():
                    yield self.begun.popleft()
                else:
                    self.merge_one()
                    self.fill()
                    if not self.begun[0].is_finished():
                        yield self.begun[0]
                self.fill()
        finally:
            for future in self.flying:
                future.release()


def spread_census(client: Client, counted: _native.Census, means: _Flags, report: _Report) -> None:
    for _ in _Dispatch(client, iter([_Share(counted)]), means).run():
        counted.keep(is_last=False)
        if report:
            report(counted.soups)


def spread_scan(client: Client, surveyed: _native.Scan, means: _Flags, report: _Report) -> None:
    censuses = map(surveyed.census, range(surveyed.finished, surveyed.rules))
    shares = (_Share(it, on_trial=surveyed.soups if it else 0) for it in censuses)
    for share in _Dispatch(client, shares, means).run():
        surveyed.record(share.counted, share.is_finished())
        surveyed.keep(is_last=False)
        if report:
            report(surveyed.finished)
