"""FrameNet's lexical units, as NLTK reads them."""

from nltk.corpus.reader.framenet import FramenetCorpusReader

from tmplx.semantics.bundle import Files
from tmplx.semantics.nltk_files import MemoryPath, nltk_root


class _Reader(FramenetCorpusReader):
    def abspath(self, fileid: str) -> MemoryPath:
        return self.root.join(fileid)

    def units(self) -> list[tuple[str, str]]:
        """From the index alone: `lus` would need the file of every frame."""
        return [(name, self._lu_idx[id].frameName) for id, name in self.lu_ids_and_names().items()]


def lexical_units(files: Files) -> list[tuple[str, str]]:
    """The name of each, as in `grow.v`, and its frame. Those that their makers have withdrawn are left out."""
    with nltk_root(files) as root:
        units = _Reader(root, []).units()
    # NLTK passes over a file that is cut off between two lines.
    if not units or b"</luIndex>" not in root.join("luIndex.xml").data:
        raise ValueError("no complete index")
    return units
