import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.corpora import COLOUR_TEMPLATE, COLOURS, frames, write_corpus
from support.paths import MANUAL, NEWS, TMPLX
from tmplx import Project

ARROW = "  ⇒  ".join(COLOUR_TEMPLATE)


def counts(result):
    """The summary's table, by label."""
    return {label: int(n.replace(",", "")) for n, label in re.findall(r"^ *([\d,]+)  +(.*)$", result.stdout, re.M)}


def contents(folder="tmplx-project"):
    with Project(folder) as project:
        return project.templates(folded=True), project.all_pairs(), project.links(1)


def test_the_summary_accounts_for_every_pair(cli):
    odd = [COLOURS[0], ("", "leer"), ("OK", "OK"), ("word " * 3000, "Wort " * 3000), ("No", "Nein " * 20)]
    result = cli("run", *write_corpus(COLOURS + odd))
    table = counts(result)
    assert table["pairs read, en to de"] == len(COLOURS) + 5
    assert [count for label, count in table.items() if label.startswith("dropped")] == [1] * 5
    assert table["similar pairs at CW 3, OC 0.5, among the 10 nearest"] == 6 * 5 / 2
    assert table["source fragments"] == table["of them became full templates"] == 6 * 5
    assert "a.en + a.de (line-parallel, UTF-8)" in result.stdout and ARROW in result.stdout
    assert "Aligning words ..." in result.stderr


def test_the_suggested_commands_work(cli):
    summary = cli("run", *MANUAL, "-p", "my project").stdout
    commands = summary.partition("Next:")[2].strip().splitlines()
    assert len(commands) >= 3
    for command in commands:
        if "review" not in command:  # which would wait for a browser
            cli(*shlex.split(command)[1:])
    assert "<tu " in Path("templates.tmx").read_text("utf-8")


@pytest.mark.parametrize(
    ("pairs", "advice"),
    [
        (COLOURS[:1], "Add more text"),
        (COLOURS[:1] * 3, "Add more text"),
        ([("Same text", "Same text")], "Add more text"),
        ([("...", "!"), ("?", "¿")], "Add more text"),
        ([("One two three", "Eins zwei drei"), ("Four five six", "Vier fünf sechs")], "would not help"),
    ],
)
def test_a_corpus_without_templates_says_why(cli, pairs, advice):
    assert advice in cli("run", *write_corpus(pairs)).stdout
    assert advice in cli("list").stderr
    assert advice in cli("export", "-o", "out.tmx").stderr


def test_the_advice_on_thresholds_works(cli):
    options = re.search(r"Try (--cw \d+ --oc [\d.]+\d)", cli("run", *write_corpus(COLOURS), "--cw", 9).stdout)
    assert ARROW in cli("run", *options[1].split()).stdout


def test_a_rerun_redoes_only_what_changed(cli):
    def redone(*arguments):
        steps = cli("run", *arguments).stderr
        return {step for step in ("Reading", "Tokenising", "Aligning", "Finding", "Generalising") if step in steps}

    files = write_corpus(COLOURS)
    assert len(redone(*files)) == 5
    os.utime(files[0])
    assert "Nothing has changed" in cli("run", *files).stdout
    assert redone(*files, "--oc", 0.6, "--cw", 2) == set()
    assert redone("--neighbours", 3) == {"Finding", "Generalising"}
    Path("links").write_text("0-0\n" * len(COLOURS))
    assert redone(*files, "--neighbours", 3, "--alignments", "links") == {"Finding", "Generalising"}  # of segments
    assert len(redone(*write_corpus(COLOURS[1:]))) == 5


@pytest.mark.parametrize("options", [["--oc", 0.7], ["--neighbours", 2], ["--pretokenized"], ["--min-confidence", 0.2]])
def test_a_rerun_gives_what_a_first_run_would(cli, options):
    cli("run", *NEWS)
    assert "Changed settings" in cli("run", *options).stdout
    cli("run", *NEWS, *options, "-p", "fresh")
    assert contents() == contents("fresh")


def test_without_files_a_run_keeps_the_corpus_links_and_settings(cli):
    files = write_corpus(COLOURS)
    Path("links").write_text("0-0\n" * len(COLOURS))
    cli("run", *files, "--cw", 2, "--alignments", "links")
    for file in *files, Path("links"):
        file.unlink()
    shutil.rmtree("tmplx-project/cache")
    cli("run", "--oc", 0.4)
    with Project("tmplx-project") as project:
        assert (project.settings.cw, project.settings.oc, project.links(1)) == (2, 0.4, [(0, 0)])


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:300])])
def test_the_cache_may_be_lost(cli, harm):
    cli("run", *NEWS)
    before = contents(), cli("explain", 1, 2).stdout
    for path in Path("tmplx-project/cache").iterdir():
        harm(path)
    assert cli("explain", 1, 2).stdout == before[1]
    cli("run")
    assert contents() == before[0]


def test_results_do_not_depend_on_the_number_of_threads(cli):
    for jobs in 1, 5:
        cli("run", *MANUAL, "-p", jobs, "--jobs", jobs)
    assert contents("1") == contents("5")


def test_another_corpus_or_language_pair_is_announced(cli):
    files = write_corpus(COLOURS)
    cli("run", *files)
    assert "These 17 pairs replace the project's earlier 18" in cli("run", *write_corpus(COLOURS[1:], "b")).stdout
    assert "was en to de and is now de to en" in cli("run", *files, "-s", "de", "-t", "en").stdout
    assert contents()[1][0][:2] == COLOURS[0][::-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name the corpus"),
        (["a.en", "missing.de"], "missing.de does not exist"),
        (["a.en", MANUAL[1]], "same number of lines"),
        (["a.en", "a.de", "--oc", 2], "OC must"),
        (["a.en", "a.de", "--neighbours", 0], "neighbours must"),
        (["a.en", "a.de", "--alignments", "missing"], "missing"),
        (["a.en", "a.de", "--alignments", "a.en"], "is not a link"),
        (["a.en", "a.de", "-p", "."], "is not a tmplx project"),
        (["a.en", "a.de", "-p", "a.en"], "is not a tmplx project"),
    ],
)
def test_bad_input_leaves_no_results(cli, arguments, message):
    write_corpus(COLOURS)
    assert message in cli("run", *arguments, code=2).stderr
    assert not Path(".run.lock").exists()
    assert not list(Path().glob("tmplx-project/*.sqlite")) or "No run" in cli("list", code=2).stderr


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("纸张颜色今天改为*了。", "Papier Farbe heute auf * geändert."),
        ("काग़ज़ का रंग आज * हुआ।", "تغيَّر لون الورق إلى * اليوم."),
    ],
)
def test_other_scripts_give_templates(cli, source, target):
    pairs = [(source.replace("*", number), target.replace("*", number)) for number in ("12", "345", "6789", "50")]
    assert f"{source}  ⇒  {target}".replace("*", "{1}") in cli("run", *write_corpus(pairs + COLOURS[6:])).stdout


def test_a_folder_may_hold_its_own_project(cli):
    write_corpus(COLOURS)
    cli("run", ".", "-s", "en")
    assert ARROW in cli("run", ".", "-s", "en").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_need_not_be_valid_unicode(cli):
    assert ARROW in cli("run", *write_corpus(COLOURS, os.fsdecode(b"gr\xfcn"))).stdout


def test_a_terminal_without_unicode(cli):
    files = write_corpus(frames("Paper colour changed to * today.", "Papier Farbe 中 heute auf „*“ geändert."))
    environment = os.environ | {"PYTHONIOENCODING": "latin-1"}
    shown = subprocess.run([*TMPLX, "run", *files], env=environment, capture_output=True, check=True).stdout
    assert r'=>  Papier Farbe \u4e2d heute auf "{1}" geändert.' in shown.decode("latin-1")


def test_a_reader_that_stops_early_gets_no_error(cli):
    cli("run", *MANUAL)
    with subprocess.Popen([*TMPLX, "list"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("size", [100, None])
def test_news_gives_templates(cli, samples, size):
    sides = (path.read_text("utf-8").split("\n")[:size] for path in samples.news)
    cli("run", *write_corpus(list(zip(*sides, strict=True))))
    assert cli("list").stdout
