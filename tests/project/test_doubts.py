"""A template below the cut-off says why."""

import json
from pathlib import Path

import pytest

import tmplx
from support.parts import TRAY, mine, the
from support.paths import MANUAL
from tmplx.project.doubts import Rival, doubts_of

OTHER = TRAY[0], "Fach {1} verlangt frisches Papier."
RIVALS = [tuple(side.replace("{1}", str(number)) for side in (TRAY if number < 5 else OTHER)) for number in range(1, 7)]


@pytest.mark.parametrize(
    ("flaws", "support", "fits", "rival", "expected"),
    [
        (["too little is fixed"], 5, 5, None, ["Too little is fixed."]),
        ([], 1, 1, None, ["It has only one example."]),
        ([], 4, 4, None, ["It has only 4 examples."]),
        ([], 0, 0, None, ["It has no example in the corpus."]),
        ([], 10, 30, None, ["Of the 30 pairs that fit its source, 20 are translated otherwise."]),
        ([], 20, 21, None, ["Of the 21 pairs that fit its source, 1 is translated otherwise."]),
        ([], 20, 22, Rival("ab12", "Zu {1}", 2), ["It has a rival with 2 examples: “Zu {1}” (ab12)."]),
    ],
)
def test_doubts(flaws, support, fits, rival, expected):
    assert doubts_of(flaws, support, fits, rival) == expected


def test_every_template_below_the_cut_off_has_a_doubt_and_no_other():
    with tmplx.extract(tmplx.read(*MANUAL)) as project:
        cut_off = project.settings.min_confidence
        found = {(each.confidence < cut_off, bool(each.doubts)) for each in project.templates(folded=True)}
        assert found == {(True, True), (False, False)}


def test_a_rival_is_named_in_show_explain_and_json(cli, tmp_path):
    with mine(RIVALS, folder=tmp_path / "tmplx-project") as project:
        weaker, stronger = the(project, OTHER), the(project, TRAY)
    assert f"It has a rival with 4 examples: “{TRAY[1]}” ({stronger.id})." in weaker.doubts
    cli("export", "-o", "all.jsonl", "--min-confidence", 0, "--folded")
    records = map(json.loads, Path("all.jsonl").read_text(encoding="utf-8").splitlines())
    assert {each["id"]: each["doubts"] for each in records}[weaker.id] == weaker.doubts
    for shown in cli("show", weaker.id).stdout, cli("explain", 5, 6).stdout:
        assert all(f"doubt: {doubt}" in shown for doubt in weaker.doubts)
