import pytest

from tmplx.corpus.placeholders import is_ordered, numbered, unnumbered
from tmplx.corpus.text import tokens_of
from tmplx.corpus.tokens import fold


@pytest.mark.parametrize(
    ("token", "second"),
    [
        *[("%s", "%2$s"), ("%-8.3lf", "%2$-8.3lf"), ("%<PRIu64>", "%2$<PRIu64>"), ("%@", "%2$@"), ("%tY", "%2$tY")],
        *[("%#@n@", "%2$#@n@"), ("{}", "{1}"), ("{:d}", "{1:d}"), ("{!r:>{w}}", "{1!r:>{w}}")],
    ],
)
def test_numbering_goes_both_ways(token, second):
    assert numbered(token, 2) == second and tokens_of(second) == [second]
    assert (unnumbered(second), unnumbered(token)) == ((token, 2), (token, 0))
    assert is_ordered(fold(token)) and not is_ordered(fold(second))


@pytest.mark.parametrize("token", ["%*d", "%.*s", "{:{}}", "%r"])
def test_some_are_ordered_but_take_no_number(token):
    assert is_ordered(token) and numbered(token, 1) is None


@pytest.mark.parametrize("token", ["%m", "%n", "%%", "%1", "%L1", "%(a)s", "%<a>s", "%NAME", "{a}", "{{ a }}", "-v"])
def test_others_may_stand_anywhere(token):
    assert not is_ordered(fold(token)) and numbered(token, 1) is None and unnumbered(token) == (token, 0)
