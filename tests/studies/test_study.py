import csv
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from lxml import etree

import tmplx
from oracles.overlap import overlap
from support.paths import MANUAL, NEWS
from tmplx.cli.study import STUDIES
from tmplx.corpus.text import tokenise
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.similarity.measures.registry import ELITA, MEASURES
from tmplx.studies.elita.one_token import one_token_evidence
from tmplx.templates.annotate.flags import SENTENCE
from tmplx.templates.pattern import WHOLE
from tmplx.templates.score.evidence import count_evidence


@pytest.fixture
def study(cli):
    def run(*arguments):
        cli("study", *arguments, "-o", "figures.csv")
        return list(csv.DictReader(Path("figures.csv").read_text("utf-8").splitlines()))

    return run


def lines(file, count):
    return file.read_text("utf-8").splitlines()[:count]


def similar(file, count, cw, oc):
    words = tokenise(lines(file, count)).words()
    scores = {both: overlap(*(words.row(row).tolist() for row in both)) for both in combinations(range(count), 2)}
    return [both for both, (common, share) in scores.items() if common >= cw and share >= oc]


@pytest.mark.parametrize("name", [name for name in STUDIES if name != "semantics"])  # which needs dictionaries
def test_every_study_gives_a_table_a_csv_file_and_a_chart(cli, name):
    printed = cli("study", name, *MANUAL, "-n", 40, "-o", "a.csv", "-o", "a.svg").stdout
    rows = list(csv.reader(Path("a.csv").read_text("utf-8").splitlines()))
    assert len(rows) == len(printed.split("\n\n")[1].splitlines()) > 2
    assert printed.splitlines()[0] in etree.parse("a.svg").xpath("//text()")
    assert name in cli("study", "--help").stdout


def test_counts_agree_with_comparing_every_pair(study):
    for row in study("thresholds", *MANUAL, "-n", 30)[::6]:
        assert int(row["manual.de"]) == len(similar(MANUAL[1], 30, int(row["cw"]), float(row["oc"])))
    for row in study("size", MANUAL[0], "-n", 40, "--cw", 2):
        found = similar(MANUAL[0], int(row["sentences"]), 2, 0.5)
        assert int(row["candidates"]) == len(found)
        assert float(row["partnered"]) == pytest.approx(len(set(np.ravel(found))) / int(row["sentences"]), abs=1e-5)
    (row,) = study("index", NEWS[0], "-n", 50)
    assert (int(row["all"]), int(row["sharing"])) == (50 * 49 // 2, len(similar(NEWS[0], 50, 1, 0)))


def test_measures_and_their_overlap_agree_with_compare(study):
    def passing(file, name):
        both = list(combinations(lines(file, 25), 2))
        return np.array(tmplx.compare(both, measure=name)) >= MEASURES[name].threshold - 1e-12

    rows = {row["measure"]: row for row in study("measures", *MANUAL, "-n", 25)}
    found = {name: np.array([passing(file, name) for file in MANUAL]) for name in ELITA}
    for name, passed in found.items():
        row = rows[name]
        assert [int(row[key]) for key in ("manual.en", "manual.de", "in_all")] == [*passed.sum(1), passed.all(0).sum()]
        if other := row["closest"]:
            shared = (passed & found[other]).sum() / (passed | found[other]).sum()
            assert float(row["overlap"]) == pytest.approx(shared, abs=1e-5)
    hybrids = [found[name][0] for name in ELITA if MEASURES[name].family == "hybrid"]
    assert int(rows["any hybrid measure"]["manual.en"]) == np.any(hybrids, axis=0).sum()


def test_a_bilingual_file_is_two_texts_or_one_corpus(cli, study):
    cli("convert", *MANUAL, "-o", "manual.tmx")
    assert (
        study("genres", "manual.tmx", "--shuffle") == study("genres", *MANUAL, "--shuffle") != study("genres", *MANUAL)
    )
    corpora = [row["corpus"] for row in study("extraction", "manual.tmx", *NEWS)]
    assert corpora == ["manual en-de"] * 2 + ["news en-de"] * 2


def test_the_held_out_studies_agree_with_evaluate_on_what_tmplx_does(cli, study):
    usual = [row for name in ("support", "order", "variables") for row in study(name, *MANUAL)]
    cli("run", *MANUAL)
    (count,) = {row["templates"] for row in usual if "(tmplx)" in row["variant"]}
    assert f"Templates ({count} at or above" in cli("evaluate").stdout


def test_one_token_variables_fit_only_sentences_of_the_pattern_s_length():
    pipeline = Pipeline(tmplx.read(*MANUAL), Settings())
    corpus, wholes = pipeline.prepared.corpus, np.flatnonzero(pipeline.patterns.scopes == WHOLE)
    corpus = corpus.take(np.flatnonzero(corpus.source.rows.sums(corpus.source.has(SENTENCE)) == 0))
    patterns, lengths = pipeline.patterns.take(wholes), corpus.source.rows.lengths
    strict = one_token_evidence(patterns, corpus, pipeline.workers)
    examples = count_evidence(patterns, corpus, pipeline.workers).examples
    expected = examples.where(lengths[examples.values] == patterns.source.lengths[examples.owners])
    assert 0 < len(expected.values) < len(examples.values) and strict.examples.blobs() == expected.blobs()


def test_names_stay_apart_and_stay_text(study):
    for name in ("a/x.txt", "b/x.txt", "=1+1.txt", "cw"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("one two three\n\none two three four\n")
    rows = study("thresholds", "a/x.txt", "b/x.txt", "=1+1.txt", "cw")
    assert list(rows[0])[:5] == ["cw", "oc", "a/x.txt", "b/x.txt", "'=1+1.txt"] and len(rows[0]) == 6


def test_bad_input_is_named(cli):
    Path("one.txt").write_text("alone\n")
    Path("mine.csv").write_text("en,de\na,b\nc,d\n")
    for arguments, message in [
        (["size", "one.txt"], "at least two sentences"),
        (["size", "absent.txt"], "does not exist"),
        (["support", MANUAL[0]], "two languages"),
        (["support", "mine.csv"], "mine en-de: Holding out"),
        (["size", "mine.csv", "-o", "mine.csv"], "mine.csv"),
        (["size", MANUAL[0], "-o", "a.pdf"], ".png"),
    ]:
        assert message in cli("study", *arguments, code=2).stderr
