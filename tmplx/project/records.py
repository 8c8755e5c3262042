"""What a project hands out."""

import zlib
from dataclasses import dataclass, field

from tmplx.corpus.pair import NO_TAGS, Tags
from tmplx.templates.pattern import PART, SCOPES, WHOLE, Wording

STATUSES = ("new", "accepted", "rejected")


@dataclass(frozen=True)
class Template:
    id: str
    source: str
    target: str
    status: str
    support: int  # pairs that it reproduces on both sides
    fits: int  # pairs that fit its source side
    confidence: float  # that of its group, if it is merged
    usefulness: float
    parent: str | None  # the template that it is folded under
    origin: int  # the pair that it was cut from; for one that is not mined, its first example, or 0
    cw: int  # of the closest two sentences that gave it; 0 if it is not mined
    oc: float
    examples: list[int] = field(repr=False)  # pair numbers, 1-based
    counterexamples: list[int] = field(repr=False)  # some that fit the source side but were translated otherwise
    tags: tuple[Tags, Tags] = field(default=(NO_TAGS, NO_TAGS), repr=False)  # the inline tags in its fixed text
    rank: int = 0  # orders the list, until the next run
    note: str = ""
    replacement: str | None = None  # the template that an edit made of it
    own: bool = False  # edited, added or imported
    changed: str | None = None  # when it was last decided: ISO 8601, UTC
    alone: bool = False  # split from its group
    group: str = ""  # shared by merged templates: the id of the first
    wordings: int = 1  # in its group
    pooled_support: int = 0  # of its group
    pooled_fits: int = 0
    reason: str = ""  # for merging it with the best supported wording
    scope: str = SCOPES[WHOLE]  # it fits a whole `sentence`, or a `part` of one
    types: tuple[str, ...] = ()  # of each variable: number, date, placeholder, or empty for a free one
    doubts: list[str] = field(default_factory=list)  # why it is below the cut-off, in plain sentences

    @property
    def wording(self) -> Wording:
        return Wording(self.source, self.target, self.scope, self.types)

    @property
    def is_part(self) -> bool:
        return self.scope == SCOPES[PART]

    @property
    def mined(self) -> bool:
        return self.cw > 0

    @property
    def version(self) -> str:
        """Differs once someone has decided otherwise."""
        decided = self.status, self.note, self.replacement, *[self.scope] * self.is_part  # as in format 1's exports
        return f"v{self.id}-{zlib.crc32(ascii(decided).encode()):08x}"


@dataclass(frozen=True)
class Filler:
    """The parts of a split filler are joined by ` … `."""

    source: str
    target: str
    count: int


@dataclass(frozen=True)
class Variable:
    number: int
    kind: str  # its type; for a free one copy, phrase or mixed, by its fillers
    fillers: list[Filler]  # the most frequent first


@dataclass(frozen=True)
class Summary:
    """What a run found. Comparisons, fragments and failures count each segment against each of its neighbours."""

    pairs: int
    dropped: dict[str, int]  # by reason
    possible_comparisons: int  # without the index
    index_comparisons: int
    similar_pairs: int
    fragments: int
    full: int
    failures: dict[str, int]  # by reason
    templates: int  # distinct, and not folded
    folded: int
    confident: int  # of `templates`, those at or above the cut-off
    advice: str  # what to change, if there is no template
    parts: int = 0  # of `templates`
    merged: int = 0  # further wordings of `templates`
    reused: list[str] = field(default_factory=list)  # stages that were not run again
    notes: list[str] = field(default_factory=list)  # on what this run changed in the project
    files: list[list] = field(default_factory=list)  # the fields of each file's report
