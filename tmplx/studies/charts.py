"""Charts as PNG or SVG. They need the optional matplotlib."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from math import ceil
from pathlib import Path
from typing import Any

from tmplx.errors import TmplxError
from tmplx.files import by_extension, replacing
from tmplx.studies.tables import Column, Table

FORMATS = {".png": "png", ".svg": "svg"}
STYLE: Any = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,  # a dollar sign in a label is text
    "svg.fonttype": "none",
    "svg.hashsalt": "tmplx",  # with no date, this makes the same figures give the same file
}
HEIGHT = 3.2  # of a panel, in inches
HIGHLIGHT = "#e8590c"


def is_chart(path: Path) -> bool:
    """Whether an output is a chart, and not CSV. Ask before the work begins: it refuses what cannot be written."""
    chart = by_extension(path, {".csv": ""} | FORMATS)
    if chart and not find_spec("matplotlib"):
        raise TmplxError("Charts need matplotlib: pip install 'tmplx[plot]'. A .csv file does not.")
    return bool(chart)


@contextmanager
def panels(path: Path, title: str, count: int = 1, across: int = 2, height: float = HEIGHT) -> Iterator[list[Any]]:
    """Matplotlib axes to draw on. The figure is saved when the block ends."""
    is_chart(path)
    import matplotlib
    from matplotlib.figure import Figure

    across = min(across, count)
    down = ceil(count / across)
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(5 * across, height * down + 0.4), layout="constrained")
        figure.suptitle(title, fontweight="bold")
        yield [figure.add_subplot(down, across, place + 1) for place in range(count)]
        kind = by_extension(path, FORMATS)
        with replacing(path) as file:
            figure.savefig(file, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else None)


def heat_map(
    axes: Any, table: Table, down: Column, across: Column, value: Column, annotated: Mapping | None = None
) -> None:
    """One column of a table against two others. The row `marked` gets a frame."""
    from matplotlib.patches import Rectangle

    ys, xs = (sorted({row[axis.key] for row in table.rows}) for axis in (down, across))
    grid = [[float("nan")] * len(xs) for _ in ys]
    for row, shade in zip(table.rows, shades([row[value.key] for row in table.rows]), strict=True):
        x, y = xs.index(row[across.key]), ys.index(row[down.key])
        grid[y][x] = shade
        axes.text(x, y, value.text(row[value.key]), ha="center", va="center", color="white" if shade > 0.7 else "black")
        if row == annotated:
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fill=False, color=HIGHLIGHT, lw=2.5, clip_on=False))
    axes.imshow(grid, cmap="Blues", vmin=-0.1, vmax=1.15, aspect="auto")
    axes.set_xticks(range(len(xs)), map(across.text, xs))
    axes.set_yticks(range(len(ys)), map(down.text, ys))
    axes.set(title=value.heading, xlabel=across.heading, ylabel=down.heading)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def shades(values: Sequence[float | None]) -> list[float]:
    """From 0 for the lowest value, or none, to 1 for the highest."""
    known = [value for value in values if value is not None]
    low, high = min(known, default=0), max(known, default=0)
    return [(value - low) / (high - low) if value is not None and high > low else 0.0 for value in values]
