import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from support.arrays import as_lists, as_ragged
from tmplx.compute.ragged import grouped

tables = st.lists(st.lists(st.integers(0, 9), max_size=5), max_size=6)


@given(tables)
def test_a_ragged_array_behaves_like_a_list_of_lists(rows):
    ragged = as_ragged(rows)
    assert as_lists(ragged) == rows
    assert ragged.owners.tolist() == [number for number, row in enumerate(rows) for _ in row]
    assert ragged.sums(ragged.values).tolist() == list(map(sum, rows))
    assert as_lists(ragged.where(ragged.values > 4)) == [[value for value in row if value > 4] for row in rows]
    assert ragged.blobs() == [np.array(row, np.int32).tobytes() for row in rows]


@given(tables, st.lists(st.integers(0, 5)))
def test_take_and_spread(rows, wanted):
    wanted = np.array([number for number in wanted if number < len(rows)], int)
    assert as_lists(as_ragged(rows).take(wanted)) == [rows[number] for number in wanted]
    spread = as_ragged(rows).take(np.unique(wanted)).spread(np.unique(wanted), len(rows))
    assert as_lists(spread) == [row if number in wanted else [] for number, row in enumerate(rows)]


@given(st.lists(st.integers(0, 4)))
def test_grouping_keeps_the_order(keys):
    groups = grouped(np.arange(len(keys)), np.array(keys, np.int32), 6)
    assert as_lists(groups) == [[place for place, key in enumerate(keys) if key == row] for row in range(6)]
