"""What the outputs of `translate` say of warnings, quality and fuzzy matches."""

import json
from pathlib import Path

import pytest

import tmplx
from support.corpora import COLOURS
from tmplx.project.translator import Translator
from tmplx.translate.translation import Translation

DRAFTS = [
    Translation("Feed the hamster", "Den Hamster füttern", 0.9, origin="derived", quality=0.9, new_words=["Hamster"]),
    Translation("Feed Rex a bone", "Rex füttern", 0.2, origin="fuzzy", untranslated=["Rex", "bone"], quality=0.5),
    Translation("Feed 1,500", "1,500 füttern", 0.95, origin="derived", quality=0.7, warnings=["A number is unclear."]),
]


@pytest.fixture
def translate(cli, monkeypatch):
    tmplx.extract(COLOURS, folder=Path("project")).close()
    monkeypatch.setattr(Translator, "translate", lambda self, messages: DRAFTS)
    Path("new.txt").write_text("".join(f"{each.source}\n" for each in DRAFTS))
    return lambda *options: cli("translate", "new.txt", "-p", "project", *options)


def test_text_and_summary(translate):
    result = translate()
    assert result.stdout.splitlines() == [
        "Den Hamster füttern",
        "[unsure 0.20] Rex füttern [source differs: ⟦Rex⟧ ⟦bone⟧]",
        "[unsure 0.20] 1,500 füttern",  # a warning caps the confidence
    ]
    for fact in "1 sure", "3 drafts, of mean quality 0.70; 1 of them a stored", "Line 3: A number is unclear.":
        assert fact in result.stderr


def test_json_lines_and_tmx(translate):
    translate("-o", "out.jsonl")
    last = json.loads(Path("out.jsonl").read_text("utf-8").splitlines()[-1])
    assert (last["sure"], last["quality"], last["warnings"]) == (False, 0.7, DRAFTS[-1].warnings)
    translate("-o", "out.tmx")
    memory = Path("out.tmx").read_text("utf-8")
    assert memory.count("<tu ") == 1 and '"x-tmplx-quality">0.9<' in memory and '-new-words">Hamster<' in memory
