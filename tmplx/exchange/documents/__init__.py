"""Filling the empty targets of a bilingual file, while all its other bytes stay as they are."""
