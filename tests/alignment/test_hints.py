"""A saved model and a glossary as hints for the aligner."""

import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import tmplx
from support.arrays import as_lists
from support.paths import MANUAL
from tmplx.alignment.aligner import align, train
from tmplx.alignment.hints import Hints
from tmplx.alignment.saved_model import NO_MODEL, parse_model, write_model
from tmplx.compute.workers import Workers
from tmplx.corpus.lines import read_parallel
from tmplx.corpus.pair import Languages
from tmplx.corpus.text import tokenise
from tmplx.errors import TmplxError

TERMS = {"dog": "Hund", "bird": "Vogel", "goat": "Ziege", "duck": "Ente"}
PAIR = "dog bird goat duck", "Ziege Hund Ente Vogel"
CROSSED = [(0, 1), (1, 3), (2, 0), (3, 2)]


def links_with(hints, source, target, pretokenized=False):
    links = align(tokenise([source], pretokenized), tokenise([target], pretokenized), Workers(2), hints)
    return list(map(tuple, as_lists(links)[0]))


@pytest.fixture
def files(cli):
    random = np.random.default_rng(0)
    for name, side, terms in zip(("en", "de"), PAIR, (TERMS, TERMS.values()), strict=True):
        rows = [[*words, f"{n}"] for n, words in enumerate([*combinations(terms, 1), *combinations(terms, 2)] * 4)]
        Path(f"old.{name}").write_text("".join(" ".join(random.permutation(row)) + "\n" for row in rows))
        Path(f"new.{name}").write_text(f"{side}\n")
    Path("terms.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in TERMS.items()))
    cli("align", "old.en", "old.de", "-o", "links", "--save-model", "model")


@pytest.mark.parametrize("hint", [("--prior", "model"), ("--glossary", "terms.tsv")])
def test_a_hint_decides_links_and_stays_with_the_project(cli, files, hint):
    def links():
        with tmplx.Project("tmplx-project") as project:
            shutil.rmtree(project.cache.folder)
            assert list(map(tuple, as_lists(project.pipeline().part(np.arange(1)).links)[0])) == project.links(1)
            return project.links(1)

    cli("align", "new.en", "new.de", "-o", "links", *hint)
    assert Path("links").read_text() == "0-1 1-3 2-0 3-2\n"
    cli("run", "new.en", "new.de")
    assert links() != CROSSED
    cli("run", *hint)
    assert links() == CROSSED
    assert "is an input" in cli("run", "--save-model", hint[1], code=2).stderr
    Path(hint[1]).unlink()
    cli("run", "--cw", "2")
    assert links() == CROSSED
    cli("run", "new.en", "new.de")
    assert links() != CROSSED


def test_a_run_follows_the_content_of_a_glossary_and_not_its_name(cli, files):
    run = "run", "new.en", "new.de", "--glossary"
    cli(*run, "terms.tsv")
    shutil.copy("terms.tsv", "copy.tsv")
    assert "Nothing has changed" in cli(*run, "copy.tsv").stdout
    Path("copy.tsv").write_text("dog\tEnte\n")
    cli(*run, "copy.tsv")
    with tmplx.Project("tmplx-project") as project:
        assert (0, 2) in project.links(1)


def test_the_library_takes_both(files):
    tmplx.extract(tmplx.read("old.en", "old.de")).save_model("saved")
    for hint in {"prior": "saved"}, {"glossary": TERMS}, {"glossary": TERMS.items()}, {"glossary": Path("terms.tsv")}:
        assert tmplx.extract([PAIR], **hint).links(1) == CROSSED
    with pytest.raises(TmplxError, match="beside given alignments"):
        tmplx.extract([PAIR], glossary=TERMS, alignments=["0-0"])


def test_terms_may_have_several_words_and_other_forms():
    hints = Hints(glossary=[("hard disk", "Platte"), ("printer", "Drucker"), ("", "leer"), ("a " * 99, "b")])
    assert links_with(hints, "hard disk printers", "Druckern Platte") == [(0, 1), (1, 1), (2, 0)]


def test_a_term_is_cut_as_the_corpus_is():
    hints = Hints(glossary=[("e.g.", "z.B."), ("dog", "Hund")])
    assert links_with(hints, "e.g. dog", "Hund z.B.", pretokenized=True) == [(0, 1), (1, 0)]


def test_a_model_hands_on_its_own_prior(cli, files):
    cli("run", *MANUAL, "--prior", "model", "--save-model", "both")
    assert links_with(Hints(Path("both").read_bytes()), *PAIR) == CROSSED


def test_a_model_does_not_depend_on_the_number_of_threads(tmp_path):
    texts = [tokenise([*side, "\u00ad"]) for side in read_parallel(*MANUAL)]
    for jobs in 1, 5:
        learned = train(*texts, Workers(jobs), Hints(glossary=list(TERMS.items())))[1]
        write_model(tmp_path / str(jobs), learned, Languages("en", "de"))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "5").read_bytes()
    assert parse_model((tmp_path / "1").read_bytes(), "")[0][:2] == learned[:2]


def test_the_wrong_direction_is_refused(cli, files):
    def refusal(*arguments):
        return cli("align", *arguments, "-o", "links", code=2).stderr

    assert "for en to de, but the corpus is de to en" in refusal("new.de", "new.en", "--prior", "model")
    assert "corpus is en to fr" in refusal("new.en", "new.de", "-t", "fr", "--prior", "model")
    sides = shutil.copy("new.de", "first"), shutil.copy("new.en", "second")
    assert "prior runs the other way" in refusal(*sides, "--prior", "model")
    assert "glossary runs the other way" in refusal(*sides, "--glossary", "terms.tsv")


def test_a_damaged_model_is_refused_before_a_project_is_made(cli, files):
    whole = Path("model").read_bytes()
    write_model(Path("model"), NO_MODEL._replace(pairs=np.array([[0, 7, 1]])), Languages("", ""))
    for content in Path("model").read_bytes(), b"", b"text", whole[:-30], whole[:90] + b"xx" + whole[92:]:
        Path("model").write_bytes(content)
        assert "model is damaged" in cli("run", "new.en", "new.de", "--prior", "model", code=2).stderr
    assert not Path("tmplx-project").exists()
