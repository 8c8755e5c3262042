from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tmplx import Project
from tmplx.alignment.links import from_pharaoh, to_pharaoh


@given(st.lists(st.lists(st.tuples(st.integers(0, 499), st.integers(0, 499)), max_size=5), max_size=5))
def test_links_are_read_in_any_order_and_written_sorted(rows):
    lines = ["\t ".join(f"{i}-{j}" for i, j in row + row) + " " for row in rows]
    lengths = np.full(len(rows), 500)
    links = from_pharaoh(lines, np.arange(len(rows)) + 1, lengths, lengths, "links")
    assert list(to_pharaoh(links)) == [" ".join(f"{i}-{j}" for i, j in sorted(set(row))) for row in rows]


@pytest.fixture
def run_with(cli):
    Path("a.en").write_text("red wine\n\nwhite wine, please\n")
    Path("a.de").write_text("Rotwein\nleer\nWeißwein, bitte\n", "utf-8")

    def run(links, *options, code=0):
        Path("links").write_text(links, "utf-8")
        return cli("run", "a.en", "a.de", "--alignments", "links", *options, code=code)

    return run


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ("0-0\n\n0-0 4-0\n", "links, line 3: the link 4-0 does not fit a pair of 4 and 3 tokens"),
        ("0-1\n\n0-0\n", "links, line 1: the link 0-1 does not fit"),
        ("0-0\n\n0-0 1p1\n", "links, line 3: '1p1' is not a link"),
        ("0-0-1\n\n\n", "line 1: '0-0-1' is not a link"),
        ("-1-0\n\n\n", "line 1: '-1-0' is not a link"),
        ("١-١\n\n\n", "line 1: '١-١' is not a link"),
        (f"\n\n0-{'9' * 30}\n", "line 3: '0-999"),
        ("0-0\n0-0\n", "line 3: there must be a line of links for each pair, but there are 2 lines and 3 pairs"),
        ("\n\n\n0-0\n", "line 4: there must be"),
        ("", "line 1: there must be"),
    ],
)
def test_links_that_do_not_fit_are_refused_with_their_line(run_with, links, message):
    assert message in run_with(links, code=2).stderr


def test_lines_are_counted_with_the_dropped_pairs(run_with):
    run_with("\ufeff1-0 0-0\r\n0-0\r\n3-2")
    with Project("tmplx-project") as project:
        assert [project.links(number) for number in (1, 2, 3)] == [[(0, 0), (1, 0)], [], [(3, 2)]]


def test_pretokenized_links_count_what_white_space_separates(run_with):
    assert "3 and 2 tokens" in run_with("\n\n3-2\n", "--pretokenized", code=2).stderr
