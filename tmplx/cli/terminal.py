"""Progress and messages, on standard error."""

import codecs
import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from tmplx.progress import Progress

_CONTROLS = {code: 0x2400 + code for code in range(32)} | dict.fromkeys(range(0x7F, 0xA0), 0xFFFD)
_STAND_INS = str.maketrans(
    {"⇒": "=>", "→": "->", "…": "...", "⟦": "[[", "⟧": "]]"} | dict.fromkeys("„“”", '"') | dict.fromkeys("‚‘’", "'")
)


def say(message: str) -> None:
    click.echo(message, err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)  # through the stream that a progress bar redirects


logging.getLogger("tmplx").addHandler(_Notices())
logging.getLogger("tmplx").setLevel(logging.INFO)


def _stand_in(error: UnicodeError) -> tuple[str | bytes, int]:
    """What to print for a character that the terminal's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end].translate(_STAND_INS)
    return missing.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("tmplx", _stand_in)
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="tmplx")


def printable(text: str) -> str:
    """Corpus text on one line, without the control characters that would steer a terminal."""
    return text.translate(_CONTROLS)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, such as in a log, a line for each step."""
    if not sys.stderr.isatty():
        begun: set[str] = set()

        def log(step: str, share: float) -> None:
            if step not in begun:
                begun.add(step)
                say(f"{step} ...")

        yield log
        return

    from rich import progress
    from rich.console import Console

    label = progress.TextColumn("{task.description}", markup=False)
    columns = progress.SpinnerColumn(), label, progress.BarColumn(), progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1.0001)  # never quite done, so that the clock keeps running
        yield lambda step, share: bar.update(task, description=step, completed=share)
