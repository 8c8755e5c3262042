"""Giving every decision its row in `templates`: the one that was mined, or else a row of its own."""

import json
import re
import secrets
from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from tmplx.project.decisions.overruling import overrule
from tmplx.project.records import Template
from tmplx.project.store.groups import regroup
from tmplx.project.store.queries import TemplateQueries, equivalent_among
from tmplx.project.store.types import dump_types, load_types
from tmplx.project.wording import canonical_form, coarse_hash, searchable
from tmplx.templates.pattern import Wording, parse

if TYPE_CHECKING:
    from tmplx.project.decisions.evidence import Matcher

PRIOR_WEIGHT = 2  # the confidence at the time of the decision counts as so many pairs

# What a reviewer accepted or wrote applies as they saw it. Other decisions take on the scope and types that are mined.
_BINDING = "(status = 'accepted' OR own)"
_AS_SEEN = "(d.scope, d.types) = (t.scope, t.types)"
_THESE = "languages = ? AND d.id IN (SELECT value FROM json_each(?))"


class Unmined(NamedTuple):
    """A decision on a template that the last run did not mine, or with another scope or other types."""

    id: str
    wording: Wording
    status: str
    confidence: float
    rivals: Sequence[Template]  # the templates with its source
    displaced: Template | None  # the one with its patterns


class Placement:
    """A matcher is slow to build, so `matcher` is called only when there is evidence to count."""

    def __init__(self, queries: TemplateQueries, matcher: Callable[[], "Matcher"]) -> None:
        self._queries, self._store, self.matcher = queries, queries.store, matcher

    def place_all(self) -> None:
        """After a run."""
        self._store.put(run=secrets.token_hex(8), indexed=False)
        for table in ("wordings", "overruled"):
            self._store.rows(f"DELETE FROM {table}")
        self._store.rows("UPDATE decisions SET rank = NULL")
        self.place([id for (id,) in self._store.rows("SELECT id FROM decisions WHERE status = 'rejected'")])

    def place(self, ids: Sequence[str]) -> None:
        """After the decisions with these ids have changed."""
        store, these = self._store, (self._queries.language_key, json.dumps(ids))
        displacing = "rank IN (SELECT decided FROM overruled WHERE displaced)"
        misplaced = f"""
            SELECT rank FROM decisions d CROSS JOIN templates t USING (rank) WHERE {_THESE}
            AND (NOT {_AS_SEEN} AND ({_BINDING} OR cw = 0) OR NOT {_BINDING} AND {displacing})
        """
        for (rank,) in store.rows(misplaced, *these):
            self.vacate(rank)
        self._place_new()
        overrule(
            self._queries, [rank for (rank,) in store.rows(f"SELECT rank FROM decisions d WHERE {_THESE}", *these)]
        )
        regroup(store)

    def vacate(self, rank: int) -> None:
        """Parts a decision from its row. A template that is not mined goes with it."""
        self._store.rows("UPDATE decisions SET rank = NULL WHERE rank = ?", rank)
        self._store.rows("DELETE FROM overruled WHERE decided = ?", rank)
        if self._store.value("SELECT cw FROM templates WHERE rank = ?", rank) == 0:
            for table in ("templates", "wordings"):
                self._store.rows(f"DELETE FROM {table} WHERE rank = ?", rank)

    def _place_new(self) -> None:
        """Places the decisions that have no row yet."""
        store, languages = self._store, self._queries.language_key
        # The plus sign keeps SQLite from walking through all decisions of these languages.
        unplaced = "rank IS NULL AND +languages = ?"
        same_id = f"SELECT t.rank FROM templates t WHERE t.id = d.id AND ({_AS_SEEN} OR NOT {_BINDING})"
        store.rows(f"UPDATE OR IGNORE decisions AS d SET rank = ({same_id}) WHERE {unplaced}", languages)
        columns = f"id, source, target, scope, types, status, confidence, {_BINDING}"
        rows = store.rows(f"SELECT {columns} FROM decisions WHERE {unplaced}", languages)
        same_source = self._queries.with_same_source([row[1] for row in rows])
        unmined: list[Unmined] = []
        taken: set[int] = set()
        for (id, source, target, scope, types, status, prior, binding), rivals in zip(rows, same_source, strict=True):
            wording = Wording(source, target, scope, load_types(types))
            undecided = (each for each in rivals if not each.changed and each.rank not in taken)
            if equivalent := equivalent_among(undecided, wording):
                taken.add(equivalent.rank)
            if equivalent and (equivalent.wording[2:] == wording[2:] or not binding):
                self._assign(id, equivalent.rank)
            else:
                unmined.append(Unmined(id, wording, status, prior, rivals, equivalent))
        if unmined:
            self._add_rows(unmined)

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
        for (id, (source, target, scope, types), status, prior, rivals, displaced), match in zip(
            unmined, matches, strict=True
        ):
            support = len(match.examples)
            confidence = round((support + PRIOR_WEIGHT * prior) / (match.fits + PRIOR_WEIGHT), 3)
            rank = next(top if status == "accepted" and support else end)
            fields = {
                "rank": rank,
                "source": source,
                "target": target,
                "scope": scope,
                "types": dump_types(types),
                "variables": len(types),
                "support": support,
                "fits": match.fits,
                "confidence": confidence,
                "flaws": "",
                "usefulness": round(support * confidence * _fixed_words(target), 3),
                "rivalry": store.value("SELECT rivalry FROM templates WHERE rank = ?", rivals[0].rank)
                if rivals
                else new_rivalries.setdefault(canonical_form(source), next(rivalries)),
                "origin": int(match.examples[0]) if support else 0,
                "cw": 0,
                "oc": 0,
                "examples": match.examples.tobytes(),
                "counterexamples": match.counterexamples.tobytes(),
                "spans": match.spans.tobytes(),
                "fillers": match.fillers.tobytes(),
            }
            store.rows(f"INSERT INTO templates ({', '.join(fields)}) VALUES (:{', :'.join(fields)})", **fields)
            store.rows("INSERT INTO wordings VALUES (?, ?, ?)", rank, coarse_hash(source), searchable(source, target))
            if displaced:
                store.rows("INSERT INTO overruled VALUES (?, ?, 1)", displaced.rank, rank)
            self._assign(id, rank)


def _fixed_words(target: str) -> int:
    return sum(len(re.findall(r"\w+", piece)) for piece in parse(target) if isinstance(piece, str))
