"""Getting a kernel's arguments to the workers, each large array only once."""

import hashlib
import io
import pickle
from collections.abc import Hashable, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from tmplx.compute.cluster.connection import Client, threads
from tmplx.compute.cluster.remote import Payload, ShardRows, bytes_in
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Shard

SMALL = 4096  # bytes of an array that travels with each task


class Packed(NamedTuple):
    arguments: bytes  # a pickle in which the others stand as their places in `divided + whole`
    divided: Sequence[Ragged]  # each shard gets its own rows
    whole: list[np.ndarray]  # each worker gets all


def pack(shared: tuple, divided: Sequence[Ragged]) -> Packed:
    places = {id(rows): place for place, rows in enumerate(divided)}
    whole: list[np.ndarray] = []

    class Packer(pickle.Pickler):
        def persistent_id(self, thing: Any) -> int | None:
            if isinstance(thing, np.ndarray) and thing.nbytes > SMALL and id(thing) not in places:
                places[id(thing)] = len(divided) + len(whole)
                whole.append(thing)
            return places.get(id(thing))

    file = io.BytesIO()
    Packer(file).dump(shared)
    return Packed(file.getvalue(), divided, whole)


class ScatteredData:
    """The payloads on the cluster. They stay until a step does without them."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.payloads: dict[Hashable, Any] = {}
        self.divided: Sequence[Ragged] = ()  # kept alive, so that their ids stay theirs

    def scatter(self, packed: Packed, parts: list[Shard], costs: dict[str, float]) -> dict[Shard, list[Any]]:
        """Sends what is new or lost, and adds its bytes to `costs`. Returns each shard's payloads, as futures."""
        # Whole arrays go by their content, since the aligner refills its table in place. Divided ones never change.
        whole = [_digest(array) for array in packed.whole]
        own = {part: [(id(rows), part) for rows in packed.divided] for part in parts}
        needed = set(whole).union(*own.values())
        self.payloads = {
            key: held for key, held in self.payloads.items() if key in needed and held.status == "finished"
        }
        self.divided = packed.divided

        costs["whole"] += self._send(dict(zip(whole, packed.whole, strict=True)), broadcast=True)
        if packed.divided:
            addresses = cycle(address for address, count in threads(self.client).items() for _ in range(count))
            for (part, keys), address in zip(own.items(), addresses, strict=False):
                slices = {key: ShardRows.of(rows, *part) for key, rows in zip(keys, packed.divided, strict=True)}
                costs["divided"] += self._send(slices, workers=[address])
        return {part: [self.payloads[key] for key in [*keys, *whole]] for part, keys in own.items()}

    def _send(self, contents: dict[Any, Any], **where: Any) -> int:
        new = {key: content for key, content in contents.items() if key not in self.payloads}
        if new:
            futures = self.client.scatter([Payload(content) for content in new.values()], hash=False, **where)
            self.payloads.update(zip(new, futures, strict=True))
        return bytes_in(tuple(new.values()))


def _digest(array: np.ndarray) -> Hashable:
    return array.dtype, array.shape, hashlib.sha256(np.ascontiguousarray(array).data).digest()
