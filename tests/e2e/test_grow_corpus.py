import runpy
from pathlib import Path
from types import SimpleNamespace

from click.testing import CliRunner

from support.corpora import write_corpus
from support.paths import MANUAL, ROOT

script = SimpleNamespace(**runpy.run_path(str(ROOT / "scripts/grow-corpus")))
REAL = list(dict.fromkeys(zip(*(file.read_text("utf-8").splitlines() for file in MANUAL), strict=True)))


def words(pairs, side):
    return {word for pair in pairs for word in pair[side].split()}


def grow(files, size, output=("b.en", "b.de")):
    return CliRunner().invoke(script.main, [*map(str, files), "--pairs", str(size), "-o", *map(str, output)])


def test_real_pairs_come_first_and_nothing_repeats():
    pairs = script.grow(REAL, 2000, 1)
    assert len(pairs) == len(set(pairs)) == 2000
    assert set(pairs[: len(REAL)]) == set(REAL)
    assert pairs == script.grow(REAL, 2000, 1) != script.grow(REAL, 2000, 2)
    assert all(words(REAL, side) < words(pairs[:1000], side) < words(pairs, side) for side in (0, 1))


def test_phrases_add_up_to_their_pair():
    pairs = [*REAL, ("Set {0} of the {unit}.", "{0} der {unit} setzen.")]
    for pair, phrases in zip(pairs, script.analyse(*map(list, zip(*pairs, strict=True))), strict=True):
        for side in (0, 1):
            assert pair[side] == "".join(p[1 + side].format(*(word[side] for word in p.words)) for p in phrases)


def test_it_says_which_lines_are_synthetic(cli):
    assert f"Lines {len(REAL) + 1} to 500 are synthetic" in grow(MANUAL, 500).output
    assert len(Path("b.de").read_text("utf-8").splitlines()) == 500


def test_it_spares_its_input_and_gives_up_on_too_little_text(cli):
    files = write_corpus([("Yes", "Ja")])
    assert "is an input" in grow(files, 1, files).output
    assert "too little" in grow(files, 10**6).output
