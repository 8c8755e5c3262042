from typing import NamedTuple

import numpy as np
import pytest

from tmplx.compute.ragged import Ragged
from tmplx.pipeline.cache import StageCache, key_of


class Result(NamedTuple):
    words: list[str]
    rows: Ragged
    total: int


RESULT = Result(["größe", "\0", ""], Ragged(np.array([[1, 2]], np.int16), np.array([0, 0, 1])), 7)


@pytest.fixture
def cache(tmp_path):
    cache = StageCache(tmp_path / "cache")
    cache.save("stage", "key", RESULT)
    return cache


def test_a_result_comes_back_under_its_key_only(cache):
    assert repr(cache.load("stage", "key", Result)) == repr(RESULT)
    assert cache.load("stage", "other", Result) is cache.load("other", "key", Result) is None
    assert key_of("a", 1) == key_of("a", 1) != key_of("a", 2)


def test_results_do_not_pile_up(cache):
    cache.save("stage", "other", RESULT)
    assert len(list(cache.folder.iterdir())) == 1


def test_a_damaged_file_never_gives_a_wrong_result(cache):
    (path,) = cache.folder.iterdir()
    whole = path.read_bytes()
    for place in range(0, len(whole), 3):
        for damaged in whole[:place], whole[:place] + bytes([whole[place] ^ 0x29]) + whole[place + 1 :]:
            path.write_bytes(damaged)
            assert repr(cache.load("stage", "key", Result)) in ("None", repr(RESULT))


def test_a_cache_that_cannot_be_written_holds_nothing(tmp_path):
    (tmp_path / "cache").touch()
    for cache in StageCache(tmp_path / "cache"), StageCache():
        cache.save("stage", "key", RESULT)
        assert cache.load("stage", "key", Result) is None
