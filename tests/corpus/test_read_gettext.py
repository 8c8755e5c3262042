"""PO and MO files."""

import polib
import pytest

from tmplx.corpus.pair import is_blank
from tmplx.corpus.read import Corpus
from tmplx.errors import TmplxError

CATALOGUE = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nLanguage: de_DE\n"

msgctxt "menu"
msgid "Size of "
"\"%1$s\"\n"
msgstr "Größe von »%1$s«\n"

msgid "a file"
msgid_plural "{0} files"
msgstr[0] "eine Datei"
msgstr[1] "{0} Dateien"

#, fuzzy
msgid "unsure"
msgstr "unsicher"

msgid "untranslated"
msgstr ""

#~ msgid "old"
#~ msgstr "alt"
"""
PAIRS = {('Size of "%1$s"', "Größe von »%1$s«"), ("a file", "eine Datei"), ("{0} files", "{0} Dateien")}


def texts(corpus):
    return {(pair.source, pair.target) for pair in corpus if not is_blank(pair)}


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("UTF-8", "utf-8-sig"), ("UTF-8", "utf-16"), ("cp850", "cp850"), ("ISO-8859-1", "utf-8"), ("CHARSET", "cp1252")],
)
def test_only_finished_entries_count(tmp_path, declared, encoding):
    path = tmp_path / "app.po"
    path.write_text(CATALOGUE.replace("UTF-8", declared), encoding)
    corpus = Corpus([path])
    assert corpus.languages == ("en", "de-DE")
    assert texts(corpus) == PAIRS
    assert corpus.reports[0].blank == 2


def test_a_compiled_catalogue_gives_the_same_pairs(tmp_path):
    path = tmp_path / "app.mo"
    polib.pofile(CATALOGUE).save_as_mofile(str(path))
    assert texts(Corpus([path])) == PAIRS
    whole = path.read_bytes()
    for damaged in whole[:-3], whole[:40], b"not a catalogue\0":
        path.write_bytes(damaged)
        with pytest.raises(TmplxError, match="not an MO file"):
            list(Corpus([path]))


def test_the_languages_asked_for_choose_and_turn_catalogues(tmp_path):
    (tmp_path / "de.po").write_text('msgid "one\u2028more"\nmsgstr "noch\feins"\n', "utf-8")
    (tmp_path / "fr.po").write_text('msgid "one"\nmsgstr "un"\n')
    assert texts(Corpus([tmp_path], "en", "de")) == {("one\u2028more", "noch\feins")}
    assert texts(Corpus([tmp_path], "fr", "en")) == {("un", "one")}
    with pytest.raises(TmplxError, match="Languages found: de, en, fr"):
        list(Corpus([tmp_path], "en", "it"))


def test_a_syntax_error_names_its_line(tmp_path):
    (tmp_path / "de.po").write_text('msgid "one"\nmsgstr "eins"\n\nnonsense\n')
    with pytest.raises(TmplxError, match="line 4: this is not valid PO"):
        list(Corpus([tmp_path / "de.po"]))
