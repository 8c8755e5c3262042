"""Looking templates up, each with the decision that applies to it."""

import json
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tmplx.errors import TmplxError
from tmplx.project.doubts import Rival, doubts_of, sentences
from tmplx.project.records import STATUSES, Template
from tmplx.project.store.database import Store
from tmplx.project.store.tags import BothTags, load_tags, tags_in
from tmplx.project.store.types import load_types
from tmplx.project.wording import canonical_form, check_scope, check_text, coarse_hash, searchable
from tmplx.templates.pattern import Wording

_RIVAL = """
    SELECT json_array(coalesce(e.id, r.id), coalesce(e.target, r.target), r.support)
    FROM templates r LEFT JOIN decisions e USING (rank)
    WHERE r.rivalry = t.rivalry AND r.support AND r.examples != t.examples AND e.replacement IS NULL
    AND r.rank NOT IN unlisted
    ORDER BY r.support DESC, r.rank LIMIT 1
"""
_SELECT = f"""
    SELECT coalesce(d.id, t.id), coalesce(d.source, t.source), coalesce(d.target, t.target), coalesce(status, 'new'),
           support, fits, t.confidence, usefulness, parent, origin, cw, oc, examples, counterexamples,
           coalesce(d.tags, (SELECT tags FROM pairs WHERE number = origin)),
           rank, coalesce(note, ''), replacement, own, changed, alone,
           coalesce(head, d.id, t.id), coalesce(size, 1), coalesce(pooled_support, support),
           coalesce(pooled_fits, fits), coalesce(reason, ''), t.scope, t.types, flaws,
           CASE WHEN t.confidence < :cut_off AND support < fits THEN ({_RIVAL}) END
"""
_MERGED = "LEFT JOIN merges USING (rank)"
_JOINED = f"FROM templates t LEFT JOIN decisions d USING (rank) {_MERGED}"
_DECIDED = f"FROM decisions d CROSS JOIN templates t USING (rank) {_MERGED}"  # from the smaller table
_NAMED = """(
    SELECT coalesce((SELECT decided FROM overruled o WHERE o.rank = m.rank AND displaced), rank)
    FROM templates m WHERE id BETWEEN :first AND :last
    UNION ALL SELECT rank FROM decisions WHERE languages = :languages AND id BETWEEN :first AND :last
)"""
_BEST_SUPPORTED = "replacement IS NULL AND rank NOT IN unlisted ORDER BY support DESC, rank"


@dataclass(frozen=True)
class Filter:
    status: str | None = None
    search: str = ""  # in either language
    min_confidence: float = 0
    min_support: int = 0
    folded: bool = False  # also the undecided templates that add nothing to others
    max_confidence: float = 1
    min_variables: int = 0
    max_variables: int = 99
    wordings: bool = False  # every wording of a group, and not just the first
    scope: str | None = None

    def __post_init__(self) -> None:
        if self.status not in (None, *STATUSES):
            raise TmplxError(f"A status is one of {', '.join(STATUSES)}, not {self.status!r}.")
        if self.scope is not None:
            check_scope(self.scope)
        check_text(self.search, "The text to search for")


class TemplateQueries:
    def __init__(self, store: Store) -> None:
        self.store = store
        store.connection.create_function("searchable", 2, searchable, deterministic=True)
        store.connection.create_function("coarse_hash", 1, coarse_hash, deterministic=True)

    @property
    def language_key(self) -> str:
        """As the store's `decisions` has it. Those in other languages do not apply."""
        return " ".join(self.store.get("languages") or ())

    def listed(self, wanted: Filter, limit: int | None = None, after: int | None = None) -> list[Template]:
        """The most useful first; with `after`, those past that rank. Replaced and overruled ones are left out."""
        query = f"""
            {_DECIDED if wanted.status in ("accepted", "rejected") else _JOINED}
            WHERE rank > :after AND {_conditions(wanted)} AND (:folded OR parent IS NULL OR status IS NOT NULL)
            AND replacement IS NULL AND (:status IS NULL OR coalesce(status, 'new') = :status)
            ORDER BY rank LIMIT :limit
        """
        after, limit = -(2**62) if after is None else after, -1 if limit is None else limit
        return self._templates(query, **_values(wanted), after=after, limit=limit)

    def counts(self, wanted: Filter) -> dict[str, int]:
        """How many templates of each status pass the rest of a filter."""
        conditions, values, shown = _conditions(wanted), _values(wanted), "(:folded OR parent IS NULL)"
        decided = f"""
            SELECT status, sum(replacement IS NULL), sum({shown}) {_DECIDED}
            WHERE rank IS NOT NULL AND {conditions} GROUP BY status
        """
        counts = dict.fromkeys(STATUSES, 0)
        with self.store.transaction(writing=False):
            counts["new"] = self.store.rows(
                f"SELECT count(*) FROM templates t {_MERGED} WHERE {shown} AND {conditions}", **values
            )[0][0]
            for status, listed, counted_as_new in self.store.rows(decided, **values):
                counts[status] += listed
                counts["new"] -= counted_as_new
        return counts

    def find(self, id: str) -> Template | None:
        return next(iter(self._between(id, id)), None)

    def named(self, id: str) -> Template:
        """The template with this id, or with the only id that begins so."""
        found = self._between(id.lower(), id.lower() + "g") if id else []
        if len(found) != 1:
            trouble = "Several ids begin with" if found else "There is no template"
            raise TmplxError(f"{trouble} {id!r}. See `tmplx list`.")
        return found[0]

    def _between(self, first: str, last: str) -> list[Template]:
        """The one way from an id, as mined or as decided, to a template and its decision."""
        if not first.isascii():
            return []
        query = f"{_JOINED} WHERE rank IN {_NAMED} LIMIT 2"
        return self._templates(query, first=first, last=last, languages=self.language_key)

    def rivals(self, template: Template) -> list[Template]:
        return self._related(template, "rivalry = (SELECT rivalry FROM templates WHERE rank = :rank) AND rank != :rank")

    def folded_under(self, template: Template) -> list[Template]:
        return self._related(template, "parent = (SELECT id FROM templates WHERE rank = :rank) AND follows IS NOT 1")

    def family(self, template: Template) -> list[Template]:
        """The wordings that the last run merged it with, and itself, whatever has been decided since."""
        ranks = "SELECT rank FROM merges WHERE family = (SELECT family FROM merges WHERE rank = :rank)"
        return self._templates(f"{_JOINED} WHERE rank IN ({ranks}) ORDER BY rank", rank=self._rank(template))

    def group(self, template: Template) -> list[Template]:
        """All its wordings, the best supported first."""
        if template.wordings == 1:
            return [template]
        return [each for each in self.family(template) if each.group == template.group]

    def _related(self, template: Template, condition: str) -> list[Template]:
        return self._templates(f"{_JOINED} WHERE {condition} AND {_BEST_SUPPORTED}", rank=self._rank(template))

    def replaced_by(self, template: Template) -> list[Template]:
        """The originals that edits made it from."""
        return self._templates(f"{_DECIDED} WHERE replacement = :id ORDER BY d.id", id=template.id)

    def overruling(self, template: Template) -> list[Template]:
        """The rejected near-copies that keep it out of lists and exports."""
        ranks = "SELECT decided FROM overruled WHERE rank = :rank AND rank IN unlisted"
        return self._templates(f"{_DECIDED} WHERE rank IN ({ranks}) ORDER BY rank", rank=self._rank(template))

    def places(self, template: Template) -> list[Sequence[int]]:
        """Its `spans` and `fillers`."""
        rows = self.store.rows("SELECT spans, fillers FROM templates WHERE rank = ?", self._rank(template))
        return [array("i", blob) for blob in (rows[0] if rows else (b"", b""))]

    def pair_tags(self, number: int) -> BothTags:
        return load_tags(self.store.value("SELECT tags FROM pairs WHERE number = ?", number))

    def _rank(self, template: Template) -> int | None:
        """Asked anew, since a run may have come between."""
        values = {"first": template.id, "last": template.id, "languages": self.language_key}
        return self.store.rows(f"SELECT {_NAMED}", **values)[0][0]

    def covered(self) -> int:
        """The corpus pairs that accepted templates reproduce."""
        blobs = self.store.rows(f"SELECT examples {_DECIDED} WHERE status = 'accepted'")
        return len(set(array("i", b"".join([blob for (blob,) in blobs]))))

    def index(self) -> None:
        """Makes searching fast, and `with_same_source` possible."""
        if not self.store.get("indexed"):
            with self.store.transaction():
                self.store.rows(
                    "REPLACE INTO wordings SELECT rank, coarse_hash(source), searchable(source, target) FROM templates"
                )
                self.store.put(indexed=True)

    def with_same_source(self, sources: Sequence[str]) -> list[list[Template]]:
        """For each source pattern, the templates that have it, in any capitals or spacing."""
        if not sources:
            return []
        self.index()
        alike = """
            SELECT rank FROM wordings WHERE outline IN (SELECT value FROM json_each(:hashes))
            AND rank NOT IN (SELECT rank FROM overruled WHERE displaced)
        """
        hashes = json.dumps(list(map(coarse_hash, sources)))
        found = defaultdict(list)
        for template in self._templates(f"{_JOINED} WHERE rank IN ({alike})", hashes=hashes):
            found[canonical_form(template.source)].append(template)
        return [found[canonical_form(source)] for source in sources]

    def equivalents(self, wordings: Sequence[Wording]) -> list[Template | None]:
        """For each wording, the template whose patterns differ at most in capitals or spaces, if there is one."""
        return list(map(equivalent_among, self.with_same_source([each.source for each in wordings]), wordings))

    def _templates(self, query: str, **values: Any) -> list[Template]:
        cut_off = (self.store.get("settings") or {}).get("min_confidence", 0)
        return [_template(row, cut_off) for row in self.store.rows(f"{_SELECT} {query}", cut_off=cut_off, **values)]


def equivalent_among(same_source: Iterable[Template], wording: Wording) -> Template | None:
    target = canonical_form(wording.target)
    equivalents = [template for template in same_source if canonical_form(template.target) == target]
    return max(equivalents, key=lambda template: template.wording[:2] == wording[:2], default=None)


def _conditions(wanted: Filter) -> str:
    conditions = """
        t.confidence BETWEEN :min_confidence AND :max_confidence AND coalesce(pooled_support, support) >= :min_support
        AND variables BETWEEN :min_variables AND :max_variables AND (:wordings OR follows IS NOT 1)
        AND (:scope IS NULL OR t.scope = :scope) AND rank NOT IN unlisted
    """
    if not wanted.search.strip():
        return conditions
    text = "coalesce((SELECT text FROM wordings w WHERE w.rank = t.rank), searchable(t.source, t.target))"
    groups = f"SELECT head FROM merges CROSS JOIN templates t USING (rank) WHERE instr({text}, :search)"
    return f"{conditions} AND (instr({text}, :search) OR head IN ({groups}))"


def _values(wanted: Filter) -> dict[str, Any]:
    return vars(wanted) | {"search": searchable(wanted.search)}


def _template(row: tuple[Any, ...], cut_off: float) -> Template:
    *plain, examples, counterexamples, tags, rank, note, replacement, own, changed, alone = row[:-9]
    group, (scope, types, flaws, rival) = row[-9:-4], row[-4:]
    (support, fits, confidence), flaws = row[4:7], flaws.splitlines()
    rival = rival and Rival(*json.loads(rival))
    doubts = doubts_of(flaws, support, fits, rival) if confidence < cut_off else sentences(flaws)
    evidence = array("i", examples).tolist(), array("i", counterexamples).tolist()
    fields: list[Any] = [*plain, *evidence, tags_in(row[1], row[2], load_tags(tags)), rank, note, replacement]
    return Template(*fields, bool(own), changed, bool(alone), *group, scope, load_types(types), doubts)  # type: ignore[call-arg]
