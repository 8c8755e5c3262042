"""The date of a unit."""

import re
from datetime import UTC, datetime

_TMX_FORM = re.compile(r"[0-9]{4}(?:0[1-9]|1[0-2])[0-3][0-9]T[0-2][0-9][0-5][0-9][0-5][0-9]Z")


def tmx_date(text: str) -> str:
    """An ISO 8601 date in TMX's form, which sorts as text. Anything else counts as no date."""
    if _TMX_FORM.fullmatch(text):
        return text
    try:
        date = datetime.fromisoformat(text.strip())
        date = date.astimezone(UTC) if date.tzinfo else date
    except (ValueError, OverflowError):
        return ""
    return f"{date.year:04}{date:%m%dT%H%M%SZ}"
