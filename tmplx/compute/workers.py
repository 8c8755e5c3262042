"""Running a kernel over shards of rows, on all cores."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from tmplx.progress import Progress, silent

T = TypeVar("T")

Shard = tuple[int, int]
"""A run of rows: the first, and the one after the last."""


def shards(rows: int, size: int) -> list[Shard]:
    """At least one shard, so that empty input gives empty arrays of the right type."""
    return [(first, min(first + size, rows)) for first in range(0, max(rows, 1), size)]


def even_shards(costs: np.ndarray, count: int) -> list[Shard]:
    """`count` shards of about the same cost."""
    cuts = np.searchsorted(np.cumsum(costs), costs.sum() * np.arange(1, count) / count).tolist()
    return list(pairwise([0, *cuts, len(costs)]))


class Workers:
    """Runs a kernel over shards, a thread to a core. Results come in order, whatever the number of threads."""

    def __init__(self, jobs: int | None = None, progress: Progress = silent) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.count = jobs or cores or 1
        self.progress = progress

    def map(self, function: Callable[..., T], parts: list[Shard], *shared: Any, step: str = "") -> Iterator[T]:
        """`function(*shared, first, stop)` for each shard. Only a few results wait in memory at a time."""
        with ThreadPoolExecutor(self.count) as pool:
            waiting = deque(parts)
            running: deque[Future[T]] = deque()
            for done in range(len(parts)):
                while waiting and len(running) < 2 * self.count:
                    running.append(pool.submit(function, *shared, *waiting.popleft()))
                if step:
                    self.progress(step, done / len(parts))
                yield running.popleft().result()

    def columns(
        self, function: Callable[..., Any], parts: list[Shard], *shared: Any, step: str = ""
    ) -> list[list[np.ndarray]]:
        """As `map`, for a kernel that returns a tuple of arrays: the pieces of each, cut loose from its buffers."""
        results = ([array.copy() for array in result] for result in self.map(function, parts, *shared, step=step))
        return list(map(list, zip(*results, strict=True)))

    def gather(
        self, function: Callable[..., Any], parts: list[Shard], *shared: Any, step: str = ""
    ) -> list[np.ndarray]:
        """As `columns`, with the pieces joined."""
        columns = self.columns(function, parts, *shared, step=step)
        return [np.concatenate(columns.pop(0)) for _ in range(len(columns))]
