"""The types of a template's variables, as the store keeps them. Every template has a variable."""

from collections.abc import Sequence


def load_types(text: str) -> tuple[str, ...]:
    return tuple(text.split(","))


def dump_types(types: Sequence[str]) -> str:
    return ",".join(types)
