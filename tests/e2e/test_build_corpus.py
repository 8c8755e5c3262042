import runpy
from pathlib import Path
from types import SimpleNamespace

import polib
import pytest
from click.testing import CliRunner

script = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "scripts/build-corpus")))


def write_catalogue(root, language, pairs):
    path = root / f"usr/share/locale/{language}/LC_MESSAGES/demo.mo"
    path.parent.mkdir(parents=True)
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.extend(polib.POEntry(msgid=source, msgstr=target) for source, target in pairs)
    catalogue.save_as_mofile(str(path))


def write_page(root, name, body):
    path = root / "usr/share/libreoffice/help" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"<html><body>{body}</body></html>", encoding="utf-8")


def test_clean_keeps_each_translated_pair_once_and_on_one_line():
    pairs = [(" a\n b", "c\u2028d"), ("a b", "c d"), ("a b", "e"), ("OK", "OK "), ("x", " "), ("", "y")]
    assert script.clean(pairs) == [("a b", "c d"), ("a b", "e")]


def test_messages_have_a_one_line_source_and_the_right_language(tmp_path):
    write_catalogue(tmp_path, "de", [("open %s\n", "%s öffnen\n"), ("a\nb", "c d"), ("e f", "g\nh")])
    write_catalogue(tmp_path, "fr", [("open %s\n", "ouvrir %s\n")])
    assert script.clean(script.messages(tmp_path, "de")) == [("e f", "g h"), ("open %s", "%s öffnen")]


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (("_Open", "Ö_ffnen"), ("Open", "Öffnen")),
        (("Sa~ve", "~Speichern"), ("Save", "Speichern")),
        (("Relati_ve link", "Relati_ver Link"), ("Relative link", "Relativer Link")),
        (("Set line_width", "line_width setzen"), ("Set line_width", "line_width setzen")),
    ],
)
def test_labels_lose_access_keys_but_keep_identifiers(tmp_path, pair, expected):
    write_catalogue(tmp_path, "de", [pair])
    assert list(script.labels(tmp_path, "de")) == [expected]


def test_help_is_paired_by_page_and_id(tmp_path):
    write_page(tmp_path, "en-US/a.html", '<h1 id="hd_id1">Size</h1><p id="par_id2">Click <b>OK</b>.</p>')
    write_page(tmp_path, "de/a.html", '<p id="par_id2">Auf <b>OK</b> klicken.</p><h1 id="hd_id1">Größe</h1>')
    write_page(tmp_path, "en-US/b.html", '<p id="par_id2">No such paragraph</p><p>Index</p>')
    write_page(tmp_path, "de/b.html", "<p>Verzeichnis</p>")
    write_page(tmp_path, "en-US/c.html", '<p id="par_id2">No such page</p>')
    assert list(script.help_pages(tmp_path, "de")) == [("Size", "Größe"), ("Click OK.", "Auf OK klicken.")]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["git"], "apt-get is not installed"),
        (["lib*"], "neither a recipe nor"),
        (["git", "--language", "en"], "not a target language"),
    ],
)
def test_failures_give_one_clear_message(tmp_path, args, message):
    result = CliRunner(env={"PATH": str(tmp_path)}).invoke(script.main, [*args, "-o", str(tmp_path)])
    assert result.exit_code == 2
    assert message in result.output
