"""Keeping the near-copies of rejected templates out of lists and exports, for as long as the rejections stand."""

import json
from collections.abc import Sequence

from tmplx.project.near_copies import is_near_copy
from tmplx.project.store.queries import TemplateQueries
from tmplx.project.store.types import load_types
from tmplx.templates.pattern import Wording

_THESE = "IN (SELECT value FROM json_each(?))"
_ALIKE = f"""
    SELECT d.rank, d.source, d.target, t.rank, t.source, t.target, t.types
    FROM decisions d CROSS JOIN wordings own ON own.rank = d.rank
    CROSS JOIN wordings other ON other.outline = own.outline AND other.rank != d.rank
    CROSS JOIN templates t ON t.rank = other.rank
    WHERE d.rank {_THESE} AND t.id IS NOT NULL AND t.id IS NOT d.replacement
"""


def overrule(queries: TemplateQueries, ranks: Sequence[int]) -> None:
    """After the decisions on these templates have changed."""
    store, changed = queries.store, json.dumps(ranks)
    store.rows(f"DELETE FROM overruled WHERE NOT displaced AND decided {_THESE}", changed)
    rejected = [
        rank
        for (rank,) in store.rows(f"SELECT rank FROM decisions WHERE status = 'rejected' AND rank {_THESE}", changed)
    ]
    if rejected:
        queries.index()
        near_copies = [
            (rank, decided)
            for decided, left, right, rank, source, target, types in store.rows(_ALIKE, json.dumps(rejected))
            if is_near_copy(Wording(source, target, types=load_types(types)), Wording(left, right))
        ]
        store.each("INSERT OR IGNORE INTO overruled VALUES (?, ?, 0)", near_copies)
