"""What a study hands back, and the kinds of chart that studies draw."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tmplx.studies import charts
from tmplx.studies.tables import Column, Table

Panel = Callable[[Any], None]
"""Draws on Matplotlib axes."""


class Report(NamedTuple):
    title: str
    table: Table
    panels: Sequence[Panel]
    remark: str = ""
    height: float = charts.HEIGHT

    def write(self, path: Path) -> None:
        if not charts.is_chart(path):
            self.table.write_csv(path)
            return
        with charts.panels(path, self.title, len(self.panels), height=self.height) as panels:
            for axes, draw in zip(panels, self.panels, strict=True):
                draw(axes)


Series = dict[str, dict[Any, float | None]]
"""By the name in the legend: a value for each label."""


def series(table: Table, legend: Column, label: Column, value: Column) -> Series:
    found: Series = {}
    for row in table.rows:
        found.setdefault(row[legend.key], {})[row[label.key]] = row[value.key]
    return found


def bars(found: Series, value: Column, logarithmic: bool = False, legend: bool = True) -> Panel:
    def draw(axes: Any) -> None:
        labels = list(dict.fromkeys(label for values in found.values() for label in values))
        thickness = 0.8 / len(found)
        for number, (name, values) in enumerate(found.items()):
            places = [labels.index(label) - 0.4 + (number + 0.5) * thickness for label in values]
            drawn = axes.barh(places, [length or 0 for length in values.values()], thickness, label=name)
            axes.bar_label(drawn, list(map(value.text, values.values())), padding=2, fontsize=6.5)
        axes.set_yticks(range(len(labels)), labels)
        if logarithmic:
            axes.set_xscale("symlog", linthresh=1, linscale=0.3)
        axes.margins(x=0.15)
        axes.set(title=value.heading, ylim=(len(labels) - 0.5, -0.5), xlim=(0, None), xticks=[])
        axes.minorticks_off()
        axes.spines["bottom"].set_visible(False)
        if legend:
            _legend(axes, list(found))

    return draw


def curves(found: Series, across: Column, value: Column, legend: bool = True) -> Panel:
    def draw(axes: Any) -> None:
        for values in found.values():
            axes.plot(list(values), list(values.values()), marker="o", markersize=3)
        axes.set(title=value.heading, xlabel=across.heading, xlim=(0, None), ylim=(0, None))
        axes.yaxis.set_major_formatter(lambda y, place: format(y, ".0%" if "%" in value.format else ",g"))
        if legend:
            _legend(axes, list(found))

    return draw


def _legend(axes: Any, names: list[str]) -> None:
    handles = axes.containers or axes.lines
    across = max(1, int(13 * axes.figure.get_figwidth()) // (max(map(len, names)) + 8))
    axes.figure.legend(handles, names, loc="outside lower center", ncols=min(len(names), across), frameon=False)
