"""Kills, Ctrl-C, a full disk and a second run."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tmplx
from support.paths import MANUAL, NEWS, ROOT, TMPLX

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

BOTH = [*MANUAL, *NEWS]


def state(folder):
    with tmplx.Project(folder) as project:
        assert project.store.value("PRAGMA integrity_check") == "ok"
        return project.summary.pairs, len(project.all_pairs()), project.templates(folded=True)


def drafts():
    return list(Path().rglob(".*.part"))


def stopped(sent, moment, *command):
    script = [sys.executable, ROOT / "tests/support/stopped_run.py", str(int(sent)), str(moment)]
    return subprocess.run([*script, *command], capture_output=True, text=True)


def lines_reached(*command):
    return int(stopped(0, 0, *command).stdout.split()[-1])


@pytest.fixture
def decided(cli):
    """Makes the project `old`, and gives the ids of its accepted and its rejected template."""
    cli("run", *MANUAL, "-p", "old")
    ids = [template.id for template in state("old")[2][:2]]
    for action, id in zip(("accept", "reject"), ids, strict=True):
        cli("decide", action, id, "-p", "old")
    return ids


@pytest.mark.parametrize(("sent", "moments"), [(signal.SIGKILL, 20), (signal.SIGINT, 3)])
def test_a_run_may_be_stopped_at_any_moment(cli, decided, sent, moments):
    shutil.copytree("old", "new")
    lines = lines_reached("run", *BOTH, "-p", "new")
    old, new = state("old"), state("new")
    assert old != new
    outcomes = []
    for step in range(1, moments + 1):
        folder = shutil.copytree("old", f"stopped-{step}")
        result = stopped(sent, lines * step // (moments + (sent == signal.SIGINT)), "run", *BOTH, "-p", folder)
        assert result.returncode == {signal.SIGKILL: -sent, signal.SIGINT: 130}[sent], result.stderr
        assert sent == signal.SIGKILL or ("Interrupted" in result.stderr and "Traceback" not in result.stderr)
        outcomes.append([old, new].index(state(folder)))
        for status, id in zip(("accepted", "rejected"), decided, strict=True):
            assert cli("list", "--status", status, "-p", folder).stdout.startswith(id)
        cli("export", "-p", folder, "-o", "out.tmx")
        cli("run", *BOTH, "-p", folder)
        assert state(folder) == new and not drafts()
    assert outcomes == sorted(outcomes) and outcomes[0] == 0 and (outcomes[-1] == 1 or sent == signal.SIGINT)


def test_a_killed_first_run_resumes_from_its_finished_stages(cli):
    lines = lines_reached("run", *MANUAL, "-p", "whole")
    assert stopped(signal.SIGKILL, lines * 2 // 3, "run", *MANUAL).returncode == -signal.SIGKILL
    assert "No run on tmplx-project has finished yet" in cli("list", code=2).stderr
    steps = cli("run", *MANUAL).stderr
    assert "Storing" in steps and "Tokenising" not in steps and "Aligning" not in steps
    assert state("tmplx-project") == state("whole")


@pytest.mark.parametrize("room", [0, 40_000])
@pytest.mark.parametrize(
    "command",
    [
        ["run", *BOTH, "-p", "old"],
        ["export", "-p", "old", "--folded", "--min-confidence", "0", "-o", "out.tmx"],
        ["convert", *BOTH, "-o", "out.tmx"],
    ],
)
def test_a_full_disk_harms_nothing(decided, command, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    before = state("old")
    Path("out.tmx").write_text("earlier")
    result = subprocess.run([*TMPLX, *command], capture_output=True, text=True, preexec_fn=limit)
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert result.stderr.splitlines()[-1].startswith(("Error: Cannot write out.tmx", "Error: Cannot use old"))
    assert state("old") == before and Path("out.tmx").read_text() == "earlier" and not drafts()


def test_a_second_run_is_refused_while_reading_and_deciding_go_on(cli, decided):
    seen = []

    def meanwhile(step, share):
        if step == "Tokenising":
            second = subprocess.run([*TMPLX, "run", *NEWS, "-p", "old"], capture_output=True, text=True)
            seen.append((second.returncode, "Another run is at work on old" in second.stderr))
            cli("decide", "accept", decided[1], "-p", "old")

    with tmplx.extract(tmplx.read(*BOTH), folder="old", progress=meanwhile) as project:
        assert seen == [(2, True)]
        assert {template.id for template in project.templates("accepted")} == set(decided)
