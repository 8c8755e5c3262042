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

from support.needs import needs
from tmplx.errors import TmplxError
from tmplx.semantics import resources
from tmplx.semantics.framenet import framenet
from tmplx.semantics.thesaurus import thesaurus
from tmplx.semantics.wordnet import wordnet

THESAURUS = {"openthesaurus.txt": "# a remark\nDatei;File (fachspr.)\nlöschen;(etwas) entfernen\n"}
FRAMES = {"framenet_v17/luIndex.xml": '<luIndex xmlns="x"><lu frameName="Expansion" name="grow.v"/></luIndex>'}
WORDS = {f"dict/{name}": "" for name in resources.WORDNET.needed} | {
    "dict/data.noun": "  1 licence\n00000001 05 n 01 animal 0 000 | a being\n"
    "00000002 05 n 02 dog 0 hound 0 001 @ 00000001 n 0000 | it barks\n",
    "dict/index.noun": "animal n 1 0 1 0 00000001\ndog n 1 1 @ 1 0 00000002\nhound n 1 1 @ 1 0 00000002\n",
}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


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
    assert wordnet().words(*wordnet().synsets("Dogs")) == ["dog", "hound"]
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
        ({"body": zipped(FRAMES)}, "holds no openthesaurus.txt"),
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
        zipfile.ZipFile(io.BytesIO(zipped(FRAMES))).extractall(corpora)
    else:
        (corpora / "framenet_v17.zip").write_bytes(zipped(FRAMES))
    assert framenet().frames("grow") == ["Expansion"]


def test_a_damaged_index_is_built_again(bare, cli, tmp_path):
    (tmp_path / "copy").write_bytes(zipped(WORDS))
    cli("data", "get", "wordnet", "--from", "copy")
    (index,) = (bare / "indexes").iterdir()
    index.write_bytes(index.read_bytes()[:500])
    assert wordnet().lemma("hounds") == "hound"
    assert index.stat().st_size > 500


def test_bad_requests(bare, cli):
    assert "no resource named wordnt" in cli("data", "get", "wordnt", code=2).stderr
    assert "one resource" in cli("data", "get", "wordnet", "framenet", "--from", "x", code=2).stderr
    assert "No such file" in cli("data", "get", "wordnet", "--from", "x", code=2).stderr


def test_a_missing_extra_is_named_before_any_download(bare, cli, server, monkeypatch):
    server.offer("parser", b"")
    monkeypatch.setitem(sys.modules, "spacy", None)
    (line,) = cli("data", "get", "parser", code=2).stderr.splitlines()
    assert 'pip install ".[events]"' in line
