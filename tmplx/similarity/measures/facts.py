"""What is known of a measure without importing it."""

from math import inf, isfinite
from typing import NamedTuple

from tmplx.errors import TmplxError


class Facts(NamedTuple):
    name: str
    family: str
    threshold: float  # the default; a pair passes at this score or more
    home: str  # its class, within tmplx.similarity
    symmetric: bool = True
    lowest: float = 0
    highest: float = 1

    def checked(self, threshold: float | None) -> float:
        """A user's threshold, or the default."""
        if threshold is None:
            return self.threshold
        if not (isfinite(threshold) and self.lowest <= threshold <= self.highest):
            allowed = f"between {self.lowest:g} and {self.highest:g}" if self.highest < inf else "0 or more"
            raise TmplxError(f"The threshold of {self.name} must be {allowed}, not {threshold:g}.")
        return threshold
