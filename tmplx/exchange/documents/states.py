"""How XLIFF and its dialects say that a segment is closed, or that it awaits review."""

from collections.abc import Iterator

from tmplx.corpus.formats.markup import Element, child, local_name
from tmplx.corpus.formats.xliff import is_translatable

MEMOQ = "MQXliff"
FINISHED = {
    "approved": {"yes"},
    "state": {"translated", "reviewed", "signed-off", "final"},
    "conf": {"Translated", "ApprovedTranslation", "ApprovedSignOff"},
    "status": {"ManuallyConfirmed", "Proofread"},
    "locked": {"true", "yes", "1", "locked"},
}

Marks = tuple[Element, dict[str, str]]


def is_closed(unit: Element, source: Element) -> bool:
    """Whether a segment is locked, or someone has confirmed that its target is empty."""
    trados = _trados_segment(unit, source)
    if local_name(unit) == "unit":
        holders = [source.getparent()]
    else:
        holders = [unit, child(unit, "target") if trados is None else trados]
    settings = (setting for holder in holders if holder is not None for setting in holder.items())
    return (
        not is_translatable(unit)
        or any(value in FINISHED.get(str(name).rpartition("}")[2], ()) for name, value in settings)
        or any(mark.get("translate") == "no" for mark in unit.iterfind("{*}*/{*}source//{*}sm"))
        # Trados keeps locked text in a further unit, and a target would need a copy of that.
        or any(tag.get("xid", "").startswith("lockTU") for tag in unit.iter("{*}x"))
    )


def is_protected(mark: Element) -> bool:
    return mark.get("mtype") == "protected" or mark.get("translate") == "no"


def target_marks(recalled: bool) -> dict[str, str]:
    """For a target of XLIFF 1."""
    return {"state": "needs-review-translation", "state-qualifier": "leveraged-tm" if recalled else "leveraged-mt"}


def other_marks(unit: Element, source: Element, recalled: bool) -> Iterator[Marks]:
    if local_name(unit) == "unit":  # XLIFF 2 has no state for this, and tools take `translated` as confirmed
        yield next(source.iterancestors()), {"state": "initial", "subState": "tmplx:needs-review"}
    if (trados := _trados_segment(unit, source)) is not None:
        yield trados, {"conf": "Draft", "origin": "mt", "origin-system": "tmplx"}
    if prefix := next((prefix for prefix, name in unit.nsmap.items() if prefix and name == MEMOQ), None):
        yield unit, {f"{prefix}:status": "PreTranslated" if recalled else "MachineTranslated"}


def _trados_segment(unit: Element, source: Element) -> Element | None:
    id = source.get("mid", "").replace("_x0020_", " ")  # the parts of a split segment are `1 a` and `1 b`
    return next((each for each in unit.iterfind("{*}seg-defs/{*}seg") if each.get("id") == id), None)
