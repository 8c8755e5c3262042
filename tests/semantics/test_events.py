import pytest

import tmplx
from support.needs import needs
from tmplx.semantics.events import ROLES, extract_events
from tmplx.semantics.quantities import value_of


def score(a, b, **weights):
    needs("parser", "wordnet")
    return tmplx.compare(a, b, "events", weights=weights)


def test_roles_count_for_more_than_order():
    """The example of Shan et al. (2009), and its passive."""
    told, passive, swapped = "Tom gave Mary a book", "Mary was given a book by Tom", "Mary gave Tom a book"
    assert 1 == score(told, told) > score(told, passive) > score(told, swapped)
    assert score(told, passive, event=1) == 1
    # Subject 0.5, predicate 1 and object 0.75; all words shared, and half of them in order.
    assert score(told, swapped, event=0.5, overlap=0.5) == pytest.approx(0.75)
    assert score(told, swapped, event=1, subject=0, predicate=0, names=0) == pytest.approx(0.5)


def test_the_five_elements():
    needs("parser")
    (event,) = extract_events(["The police did not arrest two thieves in Paris on Monday."])
    found = {role: [term.text for term in terms] for role, terms in zip(ROLES, event.elements, strict=True)}
    expected = [["police"], ["not", "arrest"], ["2", "thief"], ["monday"], ["paris"]]
    assert found == dict(zip(ROLES, expected, strict=True))


@pytest.mark.parametrize(
    ("a", "b", "role", "expected"),
    [
        ("The U.S. signed it.", "The United States signed it.", "subject", 1),
        ("Barack Obama spoke.", "Obama spoke.", "subject", 1),
        ("John Smith spoke.", "Mary Smith spoke.", "subject", 0.5),
        ("John Smith spoke.", "Germany spoke.", "subject", 0),
        ("They took 50%.", "They took 0.5.", "object", 1),
        ("They took 50.", "They took 51.", "object", 0),
        ("She left on Monday.", "She left.", "time", 0),
        ("She fed a tigress.", "She fed a lioness.", "object", 2 * 14 / (16 + 16)),  # both two below "big cat"
    ],
)
def test_words(a, b, role, expected):
    assert score(a, b, event=1, **{other: other == role for other in ROLES}) == pytest.approx(expected)


def test_numbers():
    written = {"1/2": "0.5", "fifty per cent": "0.5", "twenty - one": "21", "1,500": "1500", "2.5 million": "2500000"}
    assert {text: value_of([*text.split(), "dogs"]) for text in written} == {
        text: (value, len(text.split())) for text, value in written.items()
    }
    assert [value_of([text]) for text in ("dog", "1/0", "1.2.3", "9" * 400)] == [None] * 4


def test_explaining(cli):
    needs("parser", "wordnet")
    shown = cli("compare", "Tom gave Mary a book", "Mary gave Tom a book", "--measure", "events", "--explain").stdout
    assert "subject    0.50  tom  |  mary" in shown


def test_other_languages_are_refused(cli):
    assert "English only" in cli("compare", "a", "b", "--measure", "events", "--language", "de", code=2).stderr
