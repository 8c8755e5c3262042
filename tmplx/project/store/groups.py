"""Groups of merged templates as they now stand. A run proposes families, and decisions divide them."""

from array import array
from collections import defaultdict

from tmplx.project.store.database import Store

_FAMILIES = """
    SELECT rank, coalesce(d.id, t.id), head, size, family, coalesce(status, 'new'),
           alone OR replacement IS NOT NULL OR rank IN unlisted
    FROM merges CROSS JOIN templates t USING (rank) LEFT JOIN decisions d USING (rank) ORDER BY rank
"""


def regroup(store: Store) -> None:
    """A group is the wordings of one family that have the same status, less those split off, replaced or overruled.

    So no decision ever reaches a wording that the reviewer did not see.
    """
    groups = defaultdict(list)
    for rank, id, head, size, family, status, apart in store.rows(_FAMILIES):
        groups[rank if apart else (family, status)].append((rank, id, (head, size)))
    for group in groups.values():
        ranks, ids, stored = zip(*group, strict=True)
        if set(stored) != {(ids[0], len(ids))}:
            _pool(store, ranks, ids[0])


def _pool(store: Store, ranks: tuple[int, ...], head: str) -> None:
    these = f"rank IN ({', '.join(map(str, ranks))})"
    rows = store.rows(f"SELECT own_confidence, fits, examples FROM merges JOIN templates USING (rank) WHERE {these}")
    support = len(set(array("i", b"".join(examples for _, _, examples in rows))))
    fits = sum(fits for _, fits, _ in rows)
    confidence = round(sum(own * weight for own, weight, _ in rows) / fits, 3)
    store.rows(f"UPDATE templates SET confidence = ? WHERE {these}", confidence)
    store.rows(
        f"UPDATE merges SET (head, follows, size, pooled_support, pooled_fits) = (?, rank != ?, ?, ?, ?) WHERE {these}",
        *(head, ranks[0], len(ranks), support, fits),
    )
