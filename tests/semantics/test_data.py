import hashlib
import io
import os
import subprocess
import sys
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from support.dictionaries import FRAMENET, wordnet_files, write_nltk_data, zipped
from support.needs import needs
from tmplx.errors import TmplxError
from tmplx.semantics import resources
from tmplx.semantics.framenet import framenet
from tmplx.semantics.thesaurus import thesaurus
from tmplx.semantics.wordnet import NOUN, VERB, wordnet

THESAURUS = {"openthesaurus.txt": "# a remark\nDatei;File (fachspr.)\nlöschen;(etwas) entfernen\n"}
WORDS = wordnet_files("dict")


def tarred(files):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine without any resource. Returns its data folder."""
    for name in ("TMPLX_DATA", "NLTK_DATA", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setattr(resources, "SYSTEM", tmp_path / "usr/share")
    return tmp_path / "TMPLX_DATA"


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(server.status)
            self.send_header("Content-Length", str(len(server.body) + server.withheld))
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *args):
            pass

    def offer(name, body, status=200, withheld=0, sha256=None):
        server.body, server.status, server.withheld = body, status, withheld
        digest = hashlib.sha256(body).hexdigest() if sha256 is None else sha256
        offered = resources.RESOURCES[name]._replace(address=f"{server.url}/download", sha256=digest)
        monkeypatch.setitem(resources.RESOURCES, name, offered)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.offer = f"http://127.0.0.1:{server.server_port}", offer
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_missing_resource_says_how_to_get_it(bare, cli):
    with pytest.raises(TmplxError, match="tmplx data get wordnet"):
        wordnet()
    assert "missing  tmplx data get framenet" in cli("data", "list").stdout
    assert not bare.exists()


def test_fetching(bare, cli, server):
    server.offer("wordnet", tarred(WORDS))
    cli("data", "get", "wordnet")
    assert wordnet().words(wordnet().synsets("Dogs")[0]) == ["dog", "hound"]
    assert f"present  {bare / 'wordnet'}" in cli("data", "list").stdout
    server.status = 500
    assert "already" in cli("data", "get", "wordnet").stderr


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"status": 404}, "answered 404"),
        ({"withheld": 9}, "broke off"),
        ({"sha256": "0" * 64}, "wrong checksum"),
        ({"body": b"<html>Please log in</html>"}, "is not OpenThesaurus"),
        ({"body": zipped(THESAURUS)[:90]}, "cut-off"),
        ({"body": zipped(FRAMENET)}, "holds no openthesaurus.txt"),
    ],
)
def test_a_failed_download_leaves_the_old_copy(bare, cli, server, fault, message):
    server.offer("openthesaurus", zipped(THESAURUS))
    cli("data", "get", "openthesaurus")
    before = sorted(bare.rglob("*"))
    server.offer("openthesaurus", **{"body": zipped(THESAURUS)} | fault)
    last = cli("data", "get", "openthesaurus", "--force", code=2).stderr.splitlines()[-1]
    assert message in last and server.url in last
    assert sorted(bare.rglob("*")) == before
    assert thesaurus().synsets("Dateien") == [0]


def test_offline(bare, cli, server):
    server.offer("framenet", b"")
    server.shutdown()
    server.server_close()
    assert "tmplx data get framenet --from FILE" in cli("data", "get", "framenet", code=2).stderr.splitlines()[-1]


@pytest.mark.parametrize("online", [True, False])
def test_a_model_that_the_hub_does_not_give(server, tmp_path, online):
    needs("embedding")
    server.offer("embedding", b"", status=404)
    if not online:
        server.shutdown()
        server.server_close()
    settings = {"HF_ENDPOINT": server.url, "HF_HOME": str(tmp_path), "TMPLX_DATA": str(tmp_path), "HF_TOKEN": ""}
    command = [sys.executable, "-m", "tmplx", "data", "get", "some/model"]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 2
    _, message = done.stderr.splitlines()
    assert f"Cannot fetch some/model: the Hub {'answered 404' if online else 'cannot be reached'}" in message


@pytest.mark.parametrize("pack", [zipped, tarred, lambda files: "".join(files.values()).encode("utf-8-sig")])
def test_from_a_file(bare, cli, tmp_path, pack):
    (tmp_path / "copy").write_bytes(pack(THESAURUS))
    cli("data", "get", "openthesaurus", "--from", "copy")
    assert thesaurus().words(*thesaurus().synsets("gelöscht")) == ["löschen", "entfernen"]


def test_an_archive_cannot_write_outside_its_folder(bare, cli, tmp_path):
    (tmp_path / "copy").write_bytes(zipped(WORDS | {"dict/../../../stray.exc": "x"}))
    cli("data", "get", "wordnet", "--from", "copy")
    assert not list(tmp_path.rglob("stray.exc"))


@pytest.mark.parametrize("folder", ["NLTK_DATA", "HOME/nltk_data", "usr/share/nltk_data"])
@pytest.mark.parametrize("unzipped", [False, True])
def test_nltk_folders_are_used_as_they_are(bare, tmp_path, folder, unzipped):
    (corpora := tmp_path / folder / "corpora").mkdir(parents=True)
    if unzipped:
        zipfile.ZipFile(io.BytesIO(zipped(FRAMENET))).extractall(corpora)
    else:
        (corpora / "framenet_v17.zip").write_bytes(zipped(FRAMENET))
    assert framenet().frames("grow") == ["Expansion"]


def test_a_damaged_index_is_built_again(bare, cli, tmp_path):
    (tmp_path / "copy").write_bytes(zipped(WORDS))
    cli("data", "get", "wordnet", "--from", "copy")
    (index,) = (bare / "indexes").iterdir()
    index.write_bytes(index.read_bytes()[:500])
    assert wordnet().lemma("hounds") == "hound"
    assert index.stat().st_size > 500


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_wordnet_folder_without_lexnames(bare, tmp_path, line_end):
    for name, text in wordnet_files("usr/share/wordnet").items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, newline=line_end)
    net = wordnet()

    def reached(word, part, relation):
        return [net.name(other) for own in net.synsets(word, part) for other in relation(own)]

    assert [net.name(synset) for synset in net.synsets("dogs")] == ["dog.n.01", "clamp.n.01", "pursue.v.01"]
    assert net.lemmas("geese") == [("goose", NOUN)]
    assert list(net.senses("walks").values()) == [7, 2]
    assert reached("hound", NOUN, net.hypernyms) == ["animal.n.01", "pet.n.01"]
    assert reached("rex", NOUN, net.hypernyms) == ["dog.n.01"]
    assert reached("get about", VERB, net.troponyms) == ["walk.v.01", "pursue.v.01"]
    assert reached("pester", VERB, net.verb_group) == ["pursue.v.01"]
    assert (net.antonyms("tamer"), net.derivations("walked")) == (["wild"], ["walk"])


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("wordnet", dict.fromkeys(WORDS, "")),
        ("wordnet", WORDS | {"dict/data.noun": WORDS["dict/data.noun"][:150]}),
        ("wordnet", WORDS | {"dict/data.verb": ""}),
        ("wordnet", WORDS | {"dict/index.noun": "dog n\n"}),
        ("framenet", {"luIndex.xml": "<html>Please log in</html>"}),
        ("framenet", {name: text[:100] for name, text in FRAMENET.items()}),
        ("framenet", {name: text.replace("</luIndex>", "") for name, text in FRAMENET.items()}),
    ],
)
def test_a_damaged_dictionary_is_refused(bare, cli, tmp_path, recwarn, name, files):
    (tmp_path / "copy").write_bytes(zipped(files))
    assert "copy is damaged, or is not" in cli("data", "get", name, "--from", "copy", code=2).stderr
    assert not (bare / name).exists() and not recwarn


def test_nltk_is_imported_only_to_build_an_index(bare, tmp_path):
    write_nltk_data(tmp_path / "NLTK_DATA")
    script = """if True:
        import sys, tmplx.cli.main
        from tmplx.semantics.framenet import framenet
        from tmplx.semantics.wordnet import wordnet
        print("nltk" in sys.modules, wordnet().lemma("geese"), *framenet().frames("grow"), "nltk" in sys.modules)
    """
    runs = [subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2)]
    assert runs == ["False goose Expansion True\n", "False goose Expansion False\n"]


def test_bad_requests(bare, cli):
    assert "no resource named wordnt" in cli("data", "get", "wordnt", code=2).stderr
    assert "one resource" in cli("data", "get", "wordnet", "framenet", "--from", "x", code=2).stderr
    assert "No such file" in cli("data", "get", "wordnet", "--from", "x", code=2).stderr


def test_a_missing_extra_is_named_before_any_download(bare, cli, server, monkeypatch):
    server.offer("parser", b"")
    monkeypatch.setitem(sys.modules, "spacy", None)
    (line,) = cli("data", "get", "parser", code=2).stderr.splitlines()
    assert 'pip install ".[events]"' in line
