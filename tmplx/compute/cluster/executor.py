"""`Workers` whose heavy kernels run on a Dask cluster."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar
from uuid import uuid4

from tmplx.compute.cluster.connection import TIMEOUT, Client, threads
from tmplx.compute.cluster.remote import bytes_in, code_version, run_shard
from tmplx.compute.cluster.scattering import Packed, ScatteredData, pack
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Shard, Workers
from tmplx.errors import TmplxError
from tmplx.extras import optional

T = TypeVar("T")

ATTEMPTS = 5  # at one shard


def _nothing(*shared: Any) -> Sequence[Ragged]:
    return ()


def _sentences(corpus: Any, *others: Any) -> Sequence[Ragged]:
    return corpus.source, corpus.target, corpus.cells


REMOTE = {
    "tmplx.alignment.em:e_step": _sentences,
    "tmplx.alignment.decoding:decode": _sentences,
    "tmplx.similarity.neighbours:all_nearest": _nothing,
    "tmplx.templates.generalise.comparison:_generalise": _nothing,
    "tmplx.templates.score.evidence:_count": _nothing,
    "tmplx.templates.generalise.baseline:_combine": _nothing,
    "tmplx.templates.synonyms.rewording:_find_swaps": _nothing,
}
"""The kernels that may leave this machine, each with the arguments of which a shard reads only its own rows.

None of them writes to its arguments. All other functions run on the client's threads.
"""


class Cluster(Workers):
    def __init__(self, client: Client, local: Workers) -> None:
        super().__init__(sum(threads(client).values()), local.progress)
        self.client, self.local, self.scattered = client, local, ScatteredData(client)
        self.costs: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))  # of each kernel so far

    def map(self, function: Callable[..., T], parts: list[Shard], *shared: Any, step: str = "") -> Iterator[T]:
        kernel = f"{function.__module__}:{function.__name__}"
        if kernel not in REMOTE:
            yield from self.local.map(function, parts, *shared, step=step)
            return
        packed, done, failures = pack(shared, REMOTE[kernel](*shared)), 0, Counter[int]()
        losses = CancelledError, OSError, optional("distributed").KilledWorker
        while done < len(parts):
            results = self._attempt(kernel, packed, parts, done)
            while done < len(parts):
                if step:
                    self.progress(step, done / len(parts))
                try:
                    result = next(results)
                except losses as error:
                    # Dask repeats a dead worker's tasks, but cannot make again the data that we sent it.
                    failures[done] += 1
                    if failures[done] == ATTEMPTS:
                        raise TmplxError(
                            f"The cluster lost one shard {ATTEMPTS} times ({error}). Its workers may lack memory."
                        ) from error
                    threads(self.client)  # says so if none is left
                    break
                done += 1
                yield result

    def _attempt(self, kernel: str, packed: Packed, parts: list[Shard], done: int) -> Iterator[Any]:
        """The results after the first `done`, in order. Only a few wait on the cluster at a time."""
        costs = self.costs[kernel]
        payloads = self.scattered.scatter(packed, parts, costs)
        call, label = (run_shard, code_version(), kernel, packed.arguments), kernel.rpartition(":")[2].strip("_")
        tasks = (
            self.client.submit(*call, *part, *payloads[part], key=f"{label}-{uuid4().hex}") for part in parts[done:]
        )
        running = deque(islice(tasks, 4 * self.count))
        while running:
            result, seconds = self._result(running.popleft())
            running.extend(islice(tasks, 1))
            costs["shards"] += 1
            costs["seconds"] += seconds
            costs["returned"] += bytes_in(result)
            yield result

    def _result(self, future: Any) -> Any:
        while not future.done():
            with suppress(TimeoutError):
                future.exception(timeout=TIMEOUT)
                break
            threads(self.client)  # without workers, Dask would wait for ever
        return future.result()
