"""What a request asks for, checked."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from flask import request

from tmplx.errors import TmplxError
from tmplx.pipeline.settings import Settings
from tmplx.project.store.queries import Filter

T = TypeVar("T")
LARGEST = 2**31


def _given() -> Mapping[str, Any]:
    found = request.get_json() if request.method == "POST" else request.args
    if not isinstance(found, Mapping):
        raise TmplxError("The request must be a JSON object.")
    return found


def optional(name: str, kind: type[T]) -> T | None:
    value: Any = _given().get(name)
    if value is None or (kind is str and isinstance(value, kind)):
        return value
    try:
        if kind is not str and abs(number := float(value)) < LARGEST and (kind is float or number.is_integer()):
            return kind(number)  # type: ignore[call-arg]
    except (TypeError, ValueError, OverflowError):
        pass
    raise TmplxError(f"{name} cannot be {value!r:.40}.")


def needed(name: str, kind: type[T]) -> T:
    if (value := optional(name, kind)) is None:
        raise TmplxError(f"{name} is missing.")
    return value


def _chosen(kinds: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, kind in kinds.items() if (value := optional(name, kind)) is not None}


def wanted() -> Filter:
    chosen = _chosen({field.name: field.type for field in fields(Filter)} | {"status": str, "scope": str})
    return Filter(**chosen | {"status": None} if chosen.get("status") == "all" else chosen)


def thresholds(settings: Settings) -> Settings:
    return replace(settings, **_chosen({"cw": int, "oc": float, "min_confidence": float}))
