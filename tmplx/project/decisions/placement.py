"""Giving every decision its row in `templates`: the one that was mined, or else a row of its own."""

import secrets
from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from tmplx.project.records import Template
from tmplx.project.store.groups import regroup
from tmplx.project.store.queries import TemplateQueries, equivalent_among
from tmplx.project.wording import Wording, canonical_form, coarse_hash, searchable
from tmplx.templates.pattern import slots_of

if TYPE_CHECKING:
    from tmplx.project.decisions.evidence import Matcher

PRIOR_WEIGHT = 2  # the confidence at the time of the decision counts as so many pairs


class Unmined(NamedTuple):
    """A decision on a template that the last run did not mine."""

    id: str
    wording: Wording
    status: str
    confidence: float
    rivals: Sequence[Template]  # the templates with its source


class Placement:
    """A matcher is slow to build, so `matcher` is called only when there is evidence to count."""

    def __init__(self, queries: TemplateQueries, matcher: Callable[[], "Matcher"]) -> None:
        self._queries, self._store, self.matcher = queries, queries.store, matcher

    def place_all(self) -> None:
        """After a run."""
        self._store.put(run=secrets.token_hex(8), indexed=False)
        self._store.rows("DELETE FROM wordings")
        self._store.rows("UPDATE decisions SET rank = NULL")
        self.place_new()

    def place_new(self) -> None:
        """Places the decisions that have no row yet."""
        store, languages = self._store, self._queries.language_key
        # The plus sign keeps SQLite from walking through all decisions of these languages.
        unplaced = "rank IS NULL AND +languages = ?"
        same_id = "SELECT rank FROM templates WHERE id = decisions.id"
        store.rows(f"UPDATE OR IGNORE decisions SET rank = ({same_id}) WHERE {unplaced}", languages)
        rows = store.rows(f"SELECT id, source, target, status, confidence FROM decisions WHERE {unplaced}", languages)
        same_source = self._queries.with_same_source([row[1] for row in rows])
        unmined: list[Unmined] = []
        taken: set[int] = set()
        for (id, source, target, status, confidence), rivals in zip(rows, same_source, strict=True):
            wording = Wording(source, target)
            undecided = (each for each in rivals if not each.changed and each.rank not in taken)
            if equivalent := equivalent_among(undecided, wording):
                taken.add(equivalent.rank)
                self._assign(id, equivalent.rank)
            else:
                unmined.append(Unmined(id, wording, status, confidence, rivals))
        if unmined:
            self._add_rows(unmined)
        regroup(store)

    def remove_unmined(self, rank: int) -> None:
        """Once its decision is gone, a template that is not mined goes too."""
        if self._store.value("SELECT cw FROM templates WHERE rank = ?", rank) == 0:
            for table in ("templates", "wordings"):
                self._store.rows(f"DELETE FROM {table} WHERE rank = ?", rank)

    def _assign(self, id: str, rank: int) -> None:
        languages = self._queries.language_key
        self._store.rows("UPDATE decisions SET rank = ? WHERE languages = ? AND id = ?", rank, languages, id)

    def _add_rows(self, unmined: Sequence[Unmined]) -> None:
        """Accepted templates that the corpus bears out go to the top of the list, and the others to its end."""
        store = self._store
        top = count(min(store.value("SELECT min(rank) FROM templates") or 0, 0) - 1, -1)
        end = count(max(store.value("SELECT max(rank) FROM templates") or 0, 0) + 1)
        rivalries = count((store.value("SELECT max(rivalry) FROM templates") or 0) + 1)
        new_rivalries: dict[object, int] = {}
        matches = self.matcher().match([each.wording for each in unmined])
        for (id, (source, target), status, prior, rivals), match in zip(unmined, matches, strict=True):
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
                else new_rivalries.setdefault(canonical_form(source), next(rivalries)),
                "origin": int(match.examples[0]) if support else 0,
                "cw": 0,
                "oc": 0,
                "examples": match.examples.tobytes(),
                "counterexamples": match.counterexamples.tobytes(),
                "fillers": match.fillers.tobytes(),
            }
            store.rows(f"INSERT INTO templates ({', '.join(fields)}) VALUES (:{', :'.join(fields)})", **fields)
            store.rows("INSERT INTO wordings VALUES (?, ?, ?)", rank, coarse_hash(source), searchable(source, target))
            self._assign(id, rank)
