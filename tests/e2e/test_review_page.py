"""The page in a real Chromium, driven by the keyboard."""

import json
import os
import re
import shutil
from dataclasses import replace
from threading import Thread

import pytest
from waitress import wasyncore

import tmplx
from support import parts, wordings
from support.paths import MANUAL
from support.reviewing import FRAMES, RESTART, about, corpus, mined, rerun, state
from tmplx.exchange.templates.importing import import_file
from tmplx.project.translator import Translator
from tmplx.review import reading
from tmplx.review.server import listen
from tmplx.translate.translation import Translation

try:
    from playwright.sync_api import expect, sync_playwright
except ImportError:
    sync_playwright = None


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not (program and sync_playwright):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("the tests of the page need Playwright, and Chromium on PATH")
    expect.set_options(timeout=90_000)  # a kernel may have to be compiled first
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def project(tmp_path):
    with mined(tmp_path / "project") as project:
        yield project


@pytest.fixture
def visit(browser, project):
    """Opens a tab. No script may fail in it, and nothing may be fetched from elsewhere."""
    server, address = listen(project.folder, 0)
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    context, faults = browser.new_context(viewport={"width": 1366, "height": 768}), []
    context.on("weberror", lambda failure: faults.append(failure.error.message))
    context.on("request", lambda request: address in request.url or faults.append(request.url))

    def visit(query="", unreachable=None):
        page = context.new_page()
        if unreachable:  # before loading, since a page that is already open may miss a new route
            page.route(unreachable, lambda route: route.abort())
        page.goto(address + query)
        expect(page.locator(".row[aria-selected]")).to_be_attached()
        return page

    yield visit
    context.close()
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
    thread.join()
    assert not faults


def shows(page, template):
    expect(page.locator("#card code")).to_have_text(template.id)


def dialog(page, key, name):
    page.keyboard.press(key)
    expect(page.locator(f"#{name}")).to_be_visible()
    return page.locator(f"#{name}")


def submit(page):
    page.keyboard.press("Enter")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_fast_typing_decides_each_template_once_and_undoes_it(project, visit, monkeypatch):
    rerun(project, [pair[:2] for pair in tmplx.read(*MANUAL)])
    monkeypatch.setattr(reading, "PAGE", 3)
    templates, page = project.templates(), visit()
    page.keyboard.type("arsaarsa")
    shows(page, templates[8])
    assert "".join(project.find(each.id).status[0] for each in templates[:9]) == "arnaarnan"
    expect(page.locator("#reviewed")).to_have_text(f"6 of {len(templates)} reviewed")
    expect(page.locator("#covered b")).not_to_have_text("0.0%")
    page.keyboard.type("uu")
    shows(page, templates[5])
    page.reload()
    expect(page.locator(".row[aria-selected]")).to_be_attached()
    page.keyboard.type("uuuu")
    shows(page, templates[0])
    assert state(project) == ([], [])


def test_the_evidence_is_marked_and_linked(project, visit):
    rerun(project, [*corpus(), ("Please restart device lamp before lunch today.", "Starten Sie die Lampe neu.")])
    project.decisions.add(RESTART, "Starten Sie {1} neu.")
    (id,) = project.decisions.add(RESTART, FRAMES[RESTART]).ids
    page = visit(f"?id={id}")
    expect(page.locator(".doubt")).to_contain_text("Starten Sie die Lampe neu.")
    expect(page.locator(".rivals")).to_contain_text("Starten Sie 1 neu.")
    expect(page.locator(".examples .entry").first.locator(".filler")).to_have_text(["printer", "Drucker"])
    expect(page.locator(".links path")).to_have_count(len(project.links(1)))
    colours = page.locator("#card .slot, .examples .filler").evaluate_all(
        "all => all.map(e => getComputedStyle(e).color)"
    )
    assert len(set(colours)) == 1
    page.keyboard.press("m")
    expect(page.locator(".examples .entry")).to_have_count(6)
    expect(dialog(page, "?", "help")).to_contain_text("Accept, and move on")


def test_editing_checks_previews_saves_and_undoes(project, visit):
    original, page = project.templates()[0], visit()
    editor = dialog(page, "e", "editor")
    editor.get_by_label("Source pattern").fill("Never {1} during {2}.")
    editor.get_by_label("Target pattern").fill("Niemals {1} während")
    expect(editor.locator(".fault")).to_contain_text("the target lacks {2}")
    page.keyboard.press("Enter")
    expect(editor.locator(".problem")).to_contain_text("the target lacks {2}")
    page.keyboard.type(" {2} abstecken.")
    expect(editor).to_contain_text("The source fits 6 pairs")
    submit(page)
    (edited,) = project.templates("accepted")
    assert edited.target == "Niemals {1} während {2} abstecken." and project.find(original.id).replacement == edited.id
    expect(page.locator(".row.accepted")).to_contain_text("Never 1 during 2.")
    page.keyboard.press("u")
    shows(page, original)
    expect(page.locator(".row.accepted")).to_have_count(0)
    assert state(project) == ([], [])


def test_an_added_template_with_a_note_is_used_to_translate(project, visit):
    page = visit()
    box = dialog(page, "t", "translate")
    page.keyboard.type("Farewell, printer!")
    expect(box.locator(".waiting")).to_have_count(0)
    page.keyboard.press("Escape")
    dialog(page, "w", "editor")
    page.keyboard.type("Farewell, {1}!")
    page.keyboard.press("Tab")
    page.keyboard.type("Ade, {1}!")
    submit(page)
    dialog(page, "n", "note")
    page.keyboard.type("rather dated")
    submit(page)
    expect(page.locator("#card .note")).to_have_text("rather dated")
    assert about(project, "farewell").note == "rather dated"
    expect(dialog(page, "t", "translate")).to_contain_text("Ade, Drucker!")
    expect(box.locator(".used")).to_contain_text("Farewell, 1!")


def test_a_draft_with_a_warning_is_not_shown_as_sure(visit, monkeypatch):
    markup = "<img src=x onerror=alert(1)>"
    fine = Translation("a", "Der Drucker ist bereit.", 0.97, origin="derived", quality=0.9, new_words=["bereit"])
    drafts = {
        "a": fine,
        "ab": replace(fine, warnings=[f"{markup} is lost."], examples=[1]),
        "abc": replace(fine, origin="fuzzy", untranslated=[markup], new_words=[]),
    }
    monkeypatch.setattr(Translator, "translate", lambda self, texts: [drafts[text] for text in texts])
    page = visit()
    box = dialog(page, "t", "translate")
    page.keyboard.type("a")
    expect(box.locator(".badge").first).to_have_text("sure")
    expect(box.locator(".facts")).to_contain_text("90% qualityNew words: bereit")
    page.keyboard.type("b")
    expect(box.locator("#translation .fault")).to_have_text(f"{markup} is lost.")
    expect(box.locator(".badge").first).to_have_text("not sure")
    expect(box).not_to_contain_text("97%")
    page.keyboard.type("c")
    expect(box).to_contain_text(f"The source differs in: {markup}")
    expect(box.locator("img")).to_have_count(0)


def test_the_address_holds_the_view_and_a_bulk_decision_can_be_undone(project, visit):
    found, page = project.templates(search="störung", min_support=2), visit()
    page.get_by_label("Support").select_option("2-")
    page.keyboard.press("/")
    page.keyboard.insert_text("STÖRUNG")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("search=ST"))
    page = visit("?" + page.url.partition("?")[2].replace("id=", "was="))
    expect(page.get_by_label("Support")).to_have_value("2-")
    expect(page.locator(".row")).to_have_count(len(found))
    expect(dialog(page, "b", "bulk")).to_contain_text(f"Reject{len(found)} template")
    assert state(project) == ([], [])
    page.keyboard.press("ArrowDown")
    submit(page)
    expect(page.locator("#empty")).to_be_visible()
    assert [each.id for each in project.templates("rejected")] == [each.id for each in found]
    page.keyboard.press("u")
    expect(page.locator(".row.new")).to_have_count(len(found))
    assert state(project) == ([], [])


def test_two_tabs_do_not_overwrite_each_other(project, visit):
    first, second = project.templates()[:2]
    one, other = visit(), visit()
    expect(other.locator(".examples")).to_be_visible()
    one.keyboard.press("a")
    shows(one, second)
    other.keyboard.press("r")
    expect(other.locator("#toast.failure")).to_contain_text("changed elsewhere, and is now accepted")
    expect(other.locator("#card .badge")).to_have_text("accepted")
    shows(other, first)
    assert not project.templates("rejected")


def test_a_decision_that_was_not_stored_is_not_shown(project, visit):
    page = visit(unreachable="**/api/mark")
    page.keyboard.press("a")
    expect(page.locator("#toast.failure")).to_contain_text("does not answer")
    expect(page.locator(".row.accepted")).to_have_count(0)
    shows(page, project.templates()[0])


def test_a_run_while_the_page_is_open(project, visit):
    first, page = project.templates()[0], visit("?status=all")
    page.keyboard.press("a")
    expect(page.locator(".row.accepted")).to_have_count(1)
    rerun(project, cw=40)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".row")).to_have_count(1)
    shows(page, first)
    expect(page.locator("#card")).to_contain_text("no longer mined")


def test_tuning_gives_what_a_run_gives(project, visit):
    pairs = [pair[:2] for pair in tmplx.read(*MANUAL)]
    rerun(project, pairs, cw=3, oc=0.5, min_confidence=0.7)
    expected, page = mined(pairs=pairs, cw=5, oc=0.51, min_confidence=0.69), visit()
    page.keyboard.press("2")
    expect(page.locator(".advice")).to_contain_text("Recommended: CW")
    expect(page.locator(".maps .coverage td")).to_have_count(25)
    for key in ["ArrowRight", "ArrowRight", "Tab", "ArrowRight", "Tab", "ArrowLeft"]:
        page.keyboard.press(key)
    summary = expected.summary
    figures = summary.similar_pairs, summary.templates, summary.confident
    expect(page.locator("#figures b")).to_have_text([f"{figure:,}" for figure in figures])
    expect(page.locator("#changes .go .entry").first).to_be_visible()
    assert project.settings.cw == 3
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Applied")
    assert (project.settings, project.templates(folded=True)) == (expected.settings, expected.templates(folded=True))
    page.keyboard.press("1")
    expect(page.locator("[data-count=new]")).to_have_text(str(summary.templates))


def test_export_follows_the_filter(project, visit):
    first, second = project.templates()[:2]
    project.decisions.accept(first.id)
    project.decisions.reject(second.id)
    page = visit("?status=all")
    for extension in ["tmx", "xlsx", "csv", "jsonl"]:
        dialog(page, "x", "export")
        if extension != "tmx":
            page.keyboard.press("ArrowDown")
        with page.expect_download() as download:
            submit(page)
        download.value.save_as(path := project.folder.with_name(download.value.suggested_filename))
        assert path.name == f"project-all.{extension}"
        assert import_file(mined(), path).outcomes == {"accepted": 1, "unchanged": len(project.templates("new"))}
    dialog(page, "x", "export").get_by_label("All accepted").check()
    with page.expect_download() as download:
        submit(page)
    assert json.loads(download.value.path().read_bytes())["id"] == first.id


def test_markup_in_the_corpus_stays_text(project, visit):
    markup = '<script>document.title="run"</script><img src="x">'
    rerun(project, [(f"{markup} {source}", f"{markup} {target}") for source, target in corpus()])
    (id,) = project.decisions.add(f"{markup} {RESTART}", f"{markup} {FRAMES[RESTART]}", markup).ids
    page = visit(f"?id={id}&status=all")
    for place in ["#list", "#card .patterns", "#card .note", ".examples"]:
        expect(page.locator(place)).to_contain_text(markup)
    expect(page.locator("main script, main img")).to_have_count(0)


def test_a_group_shows_its_reasons_and_is_split_by_a_key(project, visit):
    pairs = wordings.sentences(wordings.CONFLICT, wordings.CONFLICT, wordings.DISPUTE)
    wordings.mine(pairs, folder=project.folder).close()
    first, second = project.group(wordings.wording(project, wordings.CONFLICT))
    page = visit(f"?id={first.id}")
    expect(page.locator(".merged")).to_contain_text(second.reason)
    expect(page.locator(f"#template-{second.id}")).to_have_count(0)
    page.keyboard.press("g")
    expect(page.locator(f"#template-{second.id}")).to_be_attached()
    expect(page.locator(".merged")).to_have_count(0)
    assert project.find(second.id).alone
    page.keyboard.press("u")
    expect(page.locator(f"#template-{second.id}")).to_have_count(0)
    page.keyboard.press("a")
    expect(page.locator(f"#template-{first.id}.accepted")).to_be_attached()
    assert project.find(second.id).status == "accepted"


def test_parts_are_marked_filtered_and_shown_in_their_examples(project, visit):
    parts.mine_again(project)
    page = visit()
    page.select_option("[name=scope]", "part")
    expect(page.locator(".row")).to_have_count(project.summary.parts)
    expect(page.locator(".row .part")).to_have_count(project.summary.parts)
    expect(page).to_have_url(re.compile("scope=part"))
    page = visit(f"?scope=part&id={parts.the(project, parts.SECTION).id}")
    expect(page.locator("#card .badge.part")).to_be_visible()
    expect(page.locator("#card .slot").first).to_have_attribute("data-type", "number")
    expect(page.locator(".fillers")).to_contain_text("only a number")
    example = page.locator(".examples .entry").first
    expect(example.locator("mark")).to_have_text(["see section 6.4", "siehe Abschnitt 6.4"])
    expect(example).to_contain_text("Cold storage helps (see section 6.4).")


def test_the_editor_keeps_types_and_sets_the_scope(project, visit):
    parts.mine_again(project)
    part = parts.the(project, parts.SECTION)
    page = visit(f"?id={part.id}")
    editor = dialog(page, "e", "editor")
    expect(editor.locator("[value=part]")).to_be_checked()
    expect(editor).to_contain_text("reproduces 5. 1 takes only a number.")
    editor.locator("[value=sentence]").check()
    expect(editor).to_contain_text("The source fits 0 pairs")
    submit(page)
    assert project.template(part.id).wording == (*parts.SECTION, "sentence", ("number",))

    editor = dialog(page, "w", "editor")
    editor.locator("[name=source]").fill("(see {1})")
    editor.locator("[name=target]").fill("(siehe {1})")
    editor.locator("[value=part]").check()
    expect(editor.locator("mark").first).to_have_text("(see section 6.4)")
    submit(page)
    assert parts.the(project, ("(see {1})", "(siehe {1})")).wording[2:] == ("part", ("",))


def test_doubts_are_shown_as_text(project, visit):
    rerun(project, [(source, f"<img src=x> {target}") for source, target in corpus()])
    project.decisions.add(RESTART, f"<img src=x> {FRAMES[RESTART]}")
    (id,) = project.decisions.add(RESTART, "Anders {1}").ids
    page = visit(f"?id={id}")
    expect(page.locator(".doubts li")).to_have_text(project.template(id).doubts)
    expect(page.locator(".doubts")).to_contain_text("<img src=x>")
