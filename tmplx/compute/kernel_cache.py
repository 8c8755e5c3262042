"""Machine code on disk. Numba's own files notice edits to the kernel's module only, and crash when they are damaged."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

from tmplx.compute.dependencies import fingerprint

CHECKSUM_BYTES = 32


class KernelCache(FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        module = Path(function.__code__.co_filename)
        name = f"{module.stem}.{function.__name__}.{sys.implementation.cache_tag}"
        self._cache_file = _CheckedFiles(self.cache_path, name, fingerprint(module) + numba.__version__.encode())


class _CheckedFiles(IndexDataCacheFile):
    """A file for each signature and processor, with no index.

    It begins with a checksum of the sources and of its own content, so a stale file and a damaged one both count as
    missing, and are replaced.
    """

    def load(self, key: Any) -> Any:
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, payload = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
        if checksum != self._checksum(payload):
            return None
        saved_key, code = pickle.loads(payload)
        return code if saved_key == key else None

    def save(self, key: Any, code: Any) -> None:
        payload = self._dump((key, code))
        with suppress(OSError), self._open_for_write(self._path(key)) as file:  # a full disk only costs time
            file.write(self._checksum(payload) + payload)

    def _path(self, key: Any) -> Path:
        signature, processor, *_ = key
        number = int.from_bytes(hashlib.sha256(repr((signature, processor)).encode()).digest()[:4])
        return Path(self._data_path(self._data_name(number)))

    def _checksum(self, payload: bytes) -> bytes:
        return hashlib.sha256(self._source_stamp + payload).digest()
