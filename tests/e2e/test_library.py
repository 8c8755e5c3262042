import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tmplx
from support.corpora import COLOUR_TEMPLATE, COLOURS
from support.paths import MANUAL, NEWS
from tmplx.corpus.tokens import fold
from tmplx.templates.pattern import fill, slots_of

WORDS = [
    *zip(["open", "OPEN", "red", "file", "the"], ["öffnen", "O\u0308FFNEN", "rot", "Datei", "die"], strict=True),
    *(
        (each, each)
        for each in ["{1}", "{", "}}", "%s", "12", "(", ")", '"', ",", "<b>", "<a b='c d'>", "中", "\u200b"]
    ),
]
gaps = st.sampled_from([" ", " ", " ", "", "\xa0", "\n"])
phrases = st.lists(st.tuples(st.sampled_from(WORDS), gaps), max_size=3).map(
    lambda words: ["".join(word[side] + gap for word, gap in words) for side in (0, 1)]
)


def covered(example, side):
    return example.pair[side][slice(*example.spans[side])]


def check_examples(project):
    """Every template, filled with an example's fillers, gives back what it covers of that example."""
    for template in project.templates(folded=True):
        sides = template.source, template.target
        left, right = ([slot.variable for slot in slots_of(side)] for side in sides)
        assert list(dict.fromkeys(left)) == sorted(set(right)) == list(range(1, max(left) + 1))
        examples = project.examples(template)
        assert len(examples) == template.support <= template.fits and 0 <= template.confidence <= 1
        for example in examples:
            for side, pattern in enumerate(sides):
                filled, written = fill(pattern, example.fillers(side)), covered(example, side)
                assert re.sub(r"\s", "", fold(filled)) == re.sub(r"\s", "", fold(written))


@pytest.mark.parametrize("files", [MANUAL, NEWS])
@pytest.mark.parametrize("languages", [("en", "de"), ("de", "en")])
def test_templates_of_the_samples_give_their_examples_back(files, languages):
    pairs = tmplx.read(*files, source=languages[0], target=languages[1])
    with tmplx.extract(pairs, *languages, cw=1, oc=0) as project:
        assert project.templates()
        check_examples(project)


@pytest.mark.parametrize("languages", [("en", "de"), ("de", "en")])
def test_a_template_gives_back_exactly_the_pair_that_it_was_cut_from(languages):
    with tmplx.extract(tmplx.read(*MANUAL, source=languages[0]), *languages, cw=1, oc=0) as project:
        for template in project.templates(folded=True):
            (origin,) = (example for example in project.examples(template) if example.number == template.origin)
            filled = fill(template.source, origin.fillers(0)), fill(template.target, origin.fillers(1))
            assert filled == (covered(origin, 0), covered(origin, 1))


@given(phrases, phrases, st.lists(st.tuples(phrases, phrases), min_size=2, max_size=8), st.booleans())
def test_templates_of_awkward_text_give_their_examples_back(start, end, fillers, pretokenized):
    pairs = [
        (
            f"{start[0]}copy {one[0]} into folder {two[0]}{end[0]}",
            f"{start[1]}in Ordner {two[1]} {one[1]} kopieren{end[1]}",
        )
        for one, two in fillers
    ]
    with tmplx.extract(pairs, cw=1, oc=0, pretokenized=pretokenized) as project:
        check_examples(project)


def test_templates_of_messages_give_their_examples_back(samples):
    with tmplx.extract(tmplx.read(samples.messages, source="en")[:3000]) as project:
        assert project.templates()
        check_examples(project)


def test_normal_form_and_kind_of_space_change_only_the_wording():
    def mined(pairs):
        with tmplx.extract(pairs) as project:
            return [(fold(each.target), each.examples, each.confidence) for each in project.templates(folded=True)]

    plain = [pair[:2] for pair in tmplx.read(*NEWS)]
    assert mined([unicodedata.normalize("NFD", side).replace(" ", "\xa0") for side in pair] for pair in plain) == mined(
        plain
    )


def test_pairs_in_memory_leave_no_files(cli, tmp_path):
    steps = []
    with tmplx.extract(iter(COLOURS), progress=lambda step, share: steps.append(share)) as project:
        assert COLOUR_TEMPLATE in [(template.source, template.target) for template in project.templates()]
    assert steps and all(0 <= share <= 1 for share in steps)
    assert not list(tmp_path.iterdir())


def test_the_library_and_the_commands_share_projects(cli):
    cli("run", *NEWS, "-p", "one")
    with tmplx.extract(tmplx.read(*NEWS), folder="two") as made, tmplx.Project("one") as opened:
        assert made.templates(folded=True) == opened.templates(folded=True)
    for folder in "one", "two":
        cli("run", "-p", folder, "--cw", 4)
    assert cli("list", "-p", "two").stdout == cli("list", "-p", "one").stdout


def test_no_pairs_give_advice():
    with tmplx.extract([]) as project:
        assert project.templates() == [] and "Add more text" in project.summary.advice


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        (["ab"], {}, "Pair 1 must be two strings"),
        ([("a", "b"), ("a", None)], {}, "Pair 2 must be two strings"),
        ([tmplx.Pair("a", float("nan"))], {}, "Pair 1 must be two strings"),
        ([("a\udcfc", "b")], {}, "Pair 1 is not valid Unicode"),
        (COLOURS, {"source": ""}, "Name both languages"),
        (COLOURS, {"target": "<de>"}, "not a language code"),
        (COLOURS, {"oc": 50}, "between 0 and 1"),
        (COLOURS, {"jobs": -1}, "jobs must"),
        (COLOURS, {"alignments": ["0-0"]}, "line 2"),
    ],
)
def test_bad_arguments(pairs, options, message):
    with pytest.raises(tmplx.TmplxError, match=message):
        tmplx.extract(pairs, **options)


def test_public_names():
    assert all(getattr(tmplx, name) for name in dir(tmplx))
    assert not hasattr(tmplx, "nothing")


def test_help_loads_nothing_heavy():
    imports = subprocess.run([sys.executable, "-X", "importtime", "-m", "tmplx", "-h"], capture_output=True, check=True)
    assert b"click" in imports.stderr and not re.search(rb"numpy|numba|lxml|flask", imports.stderr)
