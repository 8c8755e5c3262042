"""Giving every decision its row in `templates`: the one that was mined, or else a row of its own."""

import secrets
from collections.abc import Sequence
from itertools import count
from typing import TYPE_CHECKING

from tmplx.project.records import Template
from tmplx.project.store.groups import regroup
from tmplx.project.store.queries import twin_among
from tmplx.project.wording import Wording, essence, outline, searchable
from tmplx.templates.pattern import slots_of

if TYPE_CHECKING:
    from tmplx.project.project import Project

PRIOR_WEIGHT = 2  # the confidence at the time of the decision counts as so many pairs

Homeless = tuple[str, Wording, str, float, Sequence[Template]]
"""A decision's id, wording, status and confidence, and the templates with its source."""


def place_all(project: "Project") -> None:
    """After a run."""
    project.store.put(run=secrets.token_hex(8), indexed=False)
    project.store.rows("DELETE FROM wordings")
    project.store.rows("UPDATE decisions SET rank = NULL")
    place(project)


def place(project: "Project") -> None:
    """Places the decisions that have no row yet."""
    store, languages = project.store, project.catalogue.languages
    # The plus sign keeps SQLite from walking through all decisions of these languages.
    unplaced = "rank IS NULL AND +languages = ?"
    same_id = "SELECT rank FROM templates WHERE id = decisions.id"
    store.rows(f"UPDATE OR IGNORE decisions SET rank = ({same_id}) WHERE {unplaced}", languages)
    rows = store.rows(f"SELECT id, source, target, status, confidence FROM decisions WHERE {unplaced}", languages)
    homeless: list[Homeless] = []
    taken: set[int] = set()
    for row, same_source in zip(rows, project.catalogue.with_same_source([row[1] for row in rows]), strict=True):
        id, wording = row[0], Wording(*row[1:3])
        if twin := twin_among((each for each in same_source if not each.changed and each.rank not in taken), wording):
            taken.add(twin.rank)
            _assign(project, id, twin.rank)
        else:
            homeless.append((id, wording, row[3], row[4], same_source))
    if homeless:
        _add_rows(project, homeless)
    regroup(store)


def vacate(project: "Project", rank: int) -> None:
    """Once its decision is gone, a template that is not mined goes too."""
    if project.store.value("SELECT cw FROM templates WHERE rank = ?", rank) == 0:
        for table in ("templates", "wordings"):
            project.store.rows(f"DELETE FROM {table} WHERE rank = ?", rank)


def _assign(project: "Project", id: str, rank: int) -> None:
    languages = project.catalogue.languages
    project.store.rows("UPDATE decisions SET rank = ? WHERE languages = ? AND id = ?", rank, languages, id)


def _add_rows(project: "Project", homeless: Sequence[Homeless]) -> None:
    """Accepted templates that the corpus bears out go to the top of the list, and the others to its end."""
    store = project.store
    top = count(min(store.value("SELECT min(rank) FROM templates") or 0, 0) - 1, -1)
    end = count(max(store.value("SELECT max(rank) FROM templates") or 0, 0) + 1)
    rivalries = count((store.value("SELECT max(rivalry) FROM templates") or 0) + 1)
    new_rivalries: dict[object, int] = {}
    matches = project.matcher(project).match([each[1] for each in homeless])
    for (id, (source, target), status, prior, rivals), match in zip(homeless, matches, strict=True):
        support = len(match.examples)
        confidence = round((support + PRIOR_WEIGHT * prior) / (match.fits + PRIOR_WEIGHT), 3)
        rank = next(top if status == "accepted" and support else end)
        fields = {
            "rank": rank,
            "id": id,
            "source": source,
            "target": target,
            "variables": max(slot.variable for slot in slots_of(source)),
            "support": support,
            "fits": match.fits,
            "confidence": confidence,
            "usefulness": round(support * confidence, 3),
            "rivalry": store.value("SELECT rivalry FROM templates WHERE rank = ?", rivals[0].rank)
            if rivals
            else new_rivalries.setdefault(essence(source), next(rivalries)),
            "origin": int(match.examples[0]) if support else 0,
            "cw": 0,
            "oc": 0,
            "examples": match.examples.tobytes(),
            "counterexamples": match.counterexamples.tobytes(),
            "fillers": match.fillers.tobytes(),
        }
        store.rows(f"INSERT INTO templates ({', '.join(fields)}) VALUES (:{', :'.join(fields)})", **fields)
        store.rows("INSERT INTO wordings VALUES (?, ?, ?)", rank, outline(source), searchable(source, target))
        _assign(project, id, rank)
