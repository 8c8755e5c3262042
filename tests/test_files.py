import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from support.corpora import COLOURS, write_corpus
from tmplx import Project, TmplxError
from tmplx.files import STORE_FILES, replacing, write_lines
from tmplx.project.store import database as store

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and signals")

KILLED_WRITER = """
import pathlib, signal, tmplx.files
with tmplx.files.replacing(pathlib.Path("out[1].txt")) as file:
    file.write(b"half" * 10_000)
    signal.raise_signal(signal.SIGKILL)
"""

WRITING = [
    ["export", "-o"],
    ["convert", "a.en", "a.de", "-o"],
    ["matrix", "a.en", "-o"],
    ["align", "a.en", "a.de", "-o"],
    ["align", "a.en", "a.de", "-o", "links", "--tokens"],
    ["search", "a.en", "--queries", "a.de", "-o"],
]


def test_a_killed_writer_leaves_the_earlier_file_and_its_draft_is_cleared_away(cli):
    path, living = Path("out[1].txt"), Path(f".out[1].txt.{os.getppid()}.part")
    path.write_text("earlier")
    living.touch()
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", KILLED_WRITER]).returncode == -signal.SIGKILL
    assert path.read_text() == "earlier" and len(list(Path().iterdir())) == 3
    write_lines(path, ["later"])
    assert set(Path().iterdir()) == {path, living}


def test_a_replaced_file_keeps_its_mode_and_its_symbolic_links(cli):
    Path("private").touch(0o600)
    Path("link").symlink_to("private")
    write_lines(Path("link"), ["new"])
    assert Path("private").read_text() == "new\n" and stat.S_IMODE(Path("private").stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_not_replaced(cli):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_lines(Path("pipe"), ["text"])
        assert reader.read() == "text\n" and Path("pipe").is_fifo()


def test_a_missing_folder_is_named(cli):
    with pytest.raises(TmplxError, match="Cannot write missing/out: No such file"):
        write_lines(Path("missing/out"), [])


@pytest.mark.parametrize("command", WRITING)
def test_no_command_overwrites_an_input_or_a_store(cli, command):
    cli("run", *write_corpus(COLOURS))
    disguise = Path("out.tsv" if command[0] == "matrix" else "out.jsonl")
    with Project("tmplx-project") as project:  # while it is open, its -wal and -shm files exist
        before = project.templates(), Path("a.en").read_bytes()
        for precious in "a.en", *(f"tmplx-project/{name}" for name in STORE_FILES):
            disguise.symlink_to(precious)
            cli(*command, precious, code=2)
            assert "is an input, or a project's own file" in cli(*command, disguise, code=2).stderr
            disguise.unlink()
        assert (project.templates(), Path("a.en").read_bytes()) == before


def test_the_writer_itself_guards_a_store(cli):
    cli("run", *write_corpus(COLOURS))
    with pytest.raises(TmplxError, match="own file"), replacing(Path("tmplx-project", store.FILE)):
        pass
