"""The settings that change what is mined."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from tmplx.corpus.pair import Languages
from tmplx.errors import TmplxError
from tmplx.similarity.measures.registry import facts_of

MOST_NEIGHBOURS = 200
METHODS = ("generalise", "baseline")
RELATIONS = ("wordnet", "hyponym", "troponym", "verb-group", "framenet")  # the first stands for synonyms
OF_MEASURE = ("threshold", "vectors", "corpus", "weights", "keep_case")


@dataclass(frozen=True)
class Settings:
    cw: int = 3
    oc: float = 0.5
    neighbours: int = 10
    min_confidence: float = 0.7
    pretokenized: bool = False
    measure: str | None = None  # ranks the neighbours, in place of their common words
    threshold: float | None = None  # of the measure; its default is filled in
    vectors: tuple[str, ...] = ()
    corpus: str | None = None
    weights: tuple[tuple[str, float], ...] = ()
    keep_case: bool = False
    language: str = "en"  # of the source side; a run fills in both
    target_language: str = "de"
    method: str = METHODS[0]
    semantics: tuple[str, ...] = ()  # some of RELATIONS

    def __post_init__(self) -> None:
        self._normalise()
        if self.method not in METHODS:
            raise TmplxError(f"The method must be {' or '.join(METHODS)}, not {self.method!r}.")
        if self.semantics and self.method == "baseline":
            raise TmplxError("The baseline knows no synonyms. Give --semantics none, or --method generalise.")
        if self.measure is None:
            for name in OF_MEASURE:
                if getattr(self, name) != getattr(Settings, name):
                    raise TmplxError(f"--{name.replace('_', '-')} needs --measure.")
        if self.cw < (fewest := 0 if self.measure else 1):
            raise TmplxError(f"CW must be {fewest} or more, not {self.cw}.")
        if not 1 <= self.neighbours <= MOST_NEIGHBOURS:
            raise TmplxError(
                f"The number of neighbours must lie between 1 and {MOST_NEIGHBOURS}, not {self.neighbours}."
            )
        for name, share in (("OC", self.oc), ("The confidence cut-off", self.min_confidence)):
            if not 0 <= share <= 1:
                raise TmplxError(f"{name} must lie between 0 and 1, not {share}.")

    def _normalise(self) -> None:
        """Settings compare equal whether they come from a user or from JSON, and hold in any working folder."""
        plain = {
            "threshold": self.threshold if self.measure is None else facts_of(self.measure).checked(self.threshold),
            "vectors": tuple(str(Path(name).resolve() if Path(name).exists() else name) for name in self.vectors),
            "corpus": self.corpus and str(Path(self.corpus).resolve()),
            "weights": tuple(sorted(dict(self.weights).items())),
            "semantics": _relations(self.semantics),
        }
        for name, value in plain.items():
            object.__setattr__(self, name, value)

    def changed(self, **named: Any) -> "Settings":
        """With a user's choices. A new measure or method brings its own CW and OC, unless these are named."""
        measure, method = named.get("measure", self.measure), named.get("method", self.method)
        fresh: dict[str, Any] = {}
        if (measure, method) != (self.measure, self.method):
            fresh = {"cw": 0 if measure else Settings.cw, "oc": 0.0 if measure or method == "baseline" else Settings.oc}
        if measure != self.measure:
            fresh |= {name: getattr(Settings, name) for name in OF_MEASURE}
        return replace(self, **fresh | named)

    def speaking(self, languages: Languages) -> "Settings":
        return replace(self, language=languages.source, target_language=languages.target)

    @property
    def bar(self) -> str:
        """What similar sentences must reach, in words."""
        if not self.measure:
            return f"CW {self.cw}, OC {self.oc:g}"
        least = {self.measure: self.threshold, "CW": self.cw or None, "OC": self.oc or None}
        return ", ".join(f"{name} {value:g}" for name, value in least.items() if value is not None)

    @property
    def files(self) -> list[Path]:
        """Those that the measure reads."""
        return [Path(name) for name in (self.corpus, *self.vectors) if name and Path(name).is_file()]

    @property
    def dictionaries(self) -> list[Path]:
        """Where those lie that `semantics` reads. Asking refuses what is missing."""
        if not self.semantics:
            return []
        from tmplx.semantics.relations import resources

        return [resource.path() for resource in resources(self.language, self.target_language, self.semantics)]

    @property
    def ranking(self) -> list[Any]:
        """All that decides which sentences are neighbours, but the text. No threshold does."""
        unfiltered = asdict(self) | dict.fromkeys(("cw", "oc", "threshold", "min_confidence", "method"))
        read = map(Path.stat, self.files + self.dictionaries)
        return [unfiltered, *((info.st_size, info.st_mtime_ns) for info in read)]


def _relations(given: str | Sequence[str]) -> tuple[str, ...]:
    """Synonyms come with every other relation."""
    names = set((given if isinstance(given, str) else ",".join(given)).lower().replace(",", " ").split())
    if names <= {"none"}:
        return ()
    if unknown := sorted(names - {*RELATIONS, "openthesaurus"}):
        raise TmplxError(f"--semantics takes none, or some of {', '.join(RELATIONS)}, but not {unknown[0]!r}.")
    return tuple(name for name in RELATIONS if name in {RELATIONS[0], *names})
