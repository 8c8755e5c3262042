import json
import socket
import subprocess
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from support.paths import TMPLX
from support.reviewing import FRAMES, RESTART, about, corpus, rerun, state
from tmplx.review import reading
from tmplx.review.app import create_app


@pytest.fixture
def client(project):
    return create_app(project.folder).test_client()


def accepting(template):
    return {"id": template.id, "version": template.version, "as": "accepted"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 400),
        ({"Host": "localhost.other.example:8765"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_sites_can_neither_read_nor_write(project, client, headers, status):
    assert client.get("/api/templates", headers=headers).status_code == status
    assert client.post("/api/mark", json=accepting(about(project, "restart")), headers=headers).status_code == status
    assert state(project) == ([], [])


def test_a_form_cannot_write_and_the_page_cannot_be_framed(project, client):
    body = json.dumps(accepting(about(project, "restart")))
    assert client.post("/api/mark", data=body, content_type="text/plain").status_code == 415
    assert state(project) == ([], [])
    with client.get("/", headers={"Sec-Fetch-Site": "cross-site"}) as page:
        assert page.status_code == 200 and "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("templates?min_support=many", None),
        ("templates?after=1e99", None),
        ("templates?status=maybe", None),
        ("counts?min_confidence=nan", None),
        ("outlook?cw=0", None),
        ("outlook?cw=2.5", None),
        ("mark", []),
        ("mark", {"id": 7, "version": "", "as": "accepted"}),
        ("mark-all", {"as": "maybe", "expected": 0, "search": "nothing"}),
        ("mark-all", {"as": "accepted"}),
        ("add", {"source": "a {1}\ud800", "target": "b {1}"}),
        ("preview", {"source": "{1}", "target": "{1}"}),
        ("undo", {"change": 5}),
        ("translate", {"sentence": ["a"]}),
    ],
)
def test_a_bad_request_gets_a_message(client, path, body):
    answer = client.get(f"/api/{path}") if body is None else client.post(f"/api/{path}", json=body)
    assert answer.status_code == 400 and answer.json["error"].endswith(".")


def test_pages_neither_skip_nor_repeat_while_templates_leave_the_filter(project, client, monkeypatch):
    monkeypatch.setattr(reading, "PAGE", 2)
    expected, seen, query = [each.id for each in project.templates(folded=True)], [], {"status": "new", "folded": 1}
    while page := client.get("/api/templates", query_string=query).json["templates"]:
        seen += [each["id"] for each in page]
        project.decisions.accept(page[0]["id"])
        query["after"] = page[-1]["rank"]
    assert seen == expected


def test_filters_and_their_counts_agree_with_the_templates(project, client):
    project.decisions.add("Never {1} during {2}.", "Niemals {1} während {2} abstecken.")
    project.decisions.add("Odd {1}", "Größe {1}")
    everything = project.templates()
    for query, passes in [
        ({"search": "GRÖSSE"}, lambda each: "Größe" in each.target),
        ({"search": " never  "}, lambda each: "Never" in each.source),
        ({"min_variables": 2}, lambda each: "{2}" in each.source),
        ({"max_variables": 1, "min_support": 1}, lambda each: "{2}" not in each.source and each.support),
        ({"max_confidence": 0.5}, lambda each: each.confidence <= 0.5),
    ]:
        expected = [each.id for each in everything if passes(each)]
        assert [each["id"] for each in client.get("/api/templates", query_string=query).json["templates"]] == expected
        assert sum(client.get("/api/counts", query_string=query).json.values()) == len(expected) > 0


def test_coverage_counts_a_pair_once(project, client):
    project.decisions.add(RESTART, FRAMES[RESTART])
    project.decisions.add("Please {1}", "Bitte {1}")
    overview = client.get("/api/project").json
    assert (overview["covered"], overview["pairs"]) == (6, 24)


def test_the_preview_follows_a_run(project, client):
    def fillers():
        found = client.post("/api/preview", json={"source": RESTART, "target": FRAMES[RESTART]}).json
        return {piece["text"] for each in found["examples"] for piece in each["sides"][1] if "variable" in piece}

    assert "Drucker" in fillers()
    rerun(project, corpus(things={"😀 fan": "😀 Lüfter"}))
    assert fillers() == {"😀 Lüfter"}


@contextmanager
def serving(folder):
    command = [*TMPLX, "review", "-p", folder, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def test_a_decision_that_was_answered_survives_a_kill(project):
    template, folder = about(project, "restart"), project.folder
    project.close()
    opener = build_opener(ProxyHandler({}))
    with serving(folder) as address:
        assert address.startswith("http://127.0.0.1:")
        body = json.dumps(accepting(template)).encode()
        opener.open(Request(f"{address}api/mark", body, {"Content-Type": "application/json"})).close()
    with serving(folder) as address, opener.open(f"{address}api/templates/{template.id}") as answer:
        assert json.load(answer)["template"]["status"] == "accepted"


def test_a_taken_port_and_a_missing_project_are_explained(project, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen" in cli("review", "--port", taken.getsockname()[1], "--no-browser", code=2).stderr
    assert "no project" in cli("review", "-p", "elsewhere", "--no-browser", code=2).stderr
