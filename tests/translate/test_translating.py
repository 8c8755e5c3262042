"""What `translate` and `evaluate` promise, seen from outside."""

import json
import re
import shutil
import unicodedata
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tmplx
from support.paths import MANUAL
from support.reviewing import FRAMES, RESTART, THINGS, UNPLUG, WARNING, about, corpus, rerun
from tmplx.translate.translator import CorpusTranslator

SPARES = {"router": "Verteiler", "keyboard": "Tastenfeld", "camera": "Fotoapparat"}
ONCE = "Somebody stole our printer last night.", "Jemand stahl unseren Drucker letzte Nacht."
PAIRS = [
    *corpus(),
    *corpus({"{1}": "{1}", "new {1}": "neuer {1}", "{1} broken": "{1} kaputt"}, THINGS | SPARES),
    *corpus({"spare {1} from shelf seven": "Reserve {1} aus Regal sieben"}),
    ONCE,
    *(
        (f"Copied {n} files to %s in {n + 1} seconds.", f"{n} Dateien in {n + 1} Sekunden nach %s kopiert.")
        for n in range(6)
    ),
    *corpus({"User %s lacks {1} number %d.": "Nummer %2$d von {1} fehlt Benutzer %1$s."}),
    *corpus({"Job %s stopped {1} after %d tries.": "Auftrag %s stoppte {1} nach %d Versuchen."}),
]
ROUTER = RESTART.format("", "router")


def one(project, text):
    return tmplx.Translator(project).translate([text])[0]


@pytest.fixture
def project():
    with tmplx.extract(PAIRS) as project:
        yield project


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    tmplx.extract(PAIRS, folder=folder).close()
    return folder


@pytest.fixture(scope="module")
def translate(folder):
    with tmplx.Project(folder) as project:
        translator = tmplx.Translator(project)
        yield lambda text: translator.translate([text])[0]


@pytest.fixture
def command(cli, folder):
    def run(lines, output, *options, project=folder):
        Path("new.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())
        cli("translate", "new.txt", "-p", project, "-o", output, *options)
        return Path(output).read_bytes().decode().split("\n")[:-1]

    return run


@pytest.mark.parametrize(
    "filler, translated",
    [("router", "Verteiler"), ("4711", "4711"), ("%s", "%s"), ("{name}", "{name}"), ("X25_b", "X25_b")],
)
def test_a_variable_is_filled_from_the_lexicon_or_by_copying(translate, filler, translated):
    found = translate(RESTART.format("", filler))
    assert isinstance(found, tmplx.Translation)
    assert (found.target, found.untranslated) == (FRAMES[RESTART].format("", translated), [])
    assert found.origin in ("template", "derived") and found.templates and 0 < found.confidence < 1


def test_a_variable_is_filled_from_another_template(project):
    project.decisions.edit(about(project, "shelf").id, target="Ersatz-{1} (Regal sieben)")
    project.decisions.accept(about(project, "restart").id)
    found = one(project, RESTART.format("", "spare router from shelf seven"))
    assert found.target == FRAMES[RESTART].format("", "Ersatz-Verteiler (Regal sieben)") and len(found.templates) == 2


def test_a_variable_is_filled_from_a_template_with_words_that_the_corpus_lacks(project):
    outer = project.decisions.accept(about(project, "restart").id).ids
    inner = project.decisions.add("{1} of the boss", "Chef-{1} (privat)").ids
    found = one(project, RESTART.format("", "router of the boss"))
    assert found.target == FRAMES[RESTART].format("", "Chef-Verteiler (privat)")
    assert [used.id for used in found.templates] == outer + inner


def test_a_single_pair_is_generalised_on_the_spot(translate, project):
    assert not project.templates(search="stole", folded=True)
    found = translate(ONCE[0].replace("printer", "router"))
    assert (found.target, found.origin) == (ONCE[1].replace("Drucker", "Verteiler"), "derived")
    assert found.examples == [PAIRS.index(ONCE) + 1] and found.template is None


def test_an_exact_match_comes_first(project):
    project.decisions.edit(about(project, "restart").id, target="Anders: {1}")
    for text in PAIRS[0][0], PAIRS[0][0].replace(" ", "\xa0 "):
        found = one(project, text)
        assert (found.target, found.origin, found.confidence, found.examples) == (PAIRS[0][1], "memory", 1, [1])


def test_rival_exact_matches_share_their_confidence():
    project = tmplx.extract([("Café", "Kaffee"), ("Café", "Lokal"), ("Café", "Kaffee"), ("Café", "Kaffee")])
    found = one(project, unicodedata.normalize("NFD", "Café"))
    assert (found.target, found.confidence) == ("Kaffee", 0.75)


@pytest.mark.parametrize("gap", [" ", "  ", "\n", "\n\n\t"])
def test_a_paragraph_is_translated_sentence_by_sentence(translate, gap):
    found = translate(f" {ROUTER}{gap}{UNPLUG.format('', 'camera')}\n")
    first, second = FRAMES[RESTART].format("", "Verteiler"), FRAMES[UNPLUG].format("", "Fotoapparat")
    assert (found.target, found.origin) == (f" {first}{gap}{second}\n", "sentences")


def test_lines_without_full_stops_keep_their_breaks(translate):
    assert translate("new router\n  camera broken").target == "neuer Verteiler\n  Fotoapparat kaputt"


def test_a_stored_sentence_comes_first_in_a_paragraph_too(project):
    project.decisions.edit(about(project, "restart").id, target="Anders: {1}.")
    assert one(project, f"{PAIRS[0][0]} {ROUTER}").target == f"{PAIRS[0][1]} Anders: Verteiler."


@pytest.mark.parametrize(
    "target",
    [
        "Starten Sie {1} neu, bitte!",
        "bitte GERÄT {1} heute vorm mittag neustarten.",
        "Bitte  Gerät\xa0{1} heute vorm Mittag neustarten .",
        "Bitte Gerät{1}heute vorm Mittag neustarten.",
        "{1}: „bitte“ neustarten",
        "{1} 1-mal neustarten",
        "Bitte \t {1} neustarten",
    ],
)
def test_an_edit_wins_with_its_text_as_written(project, target):
    (id,) = project.decisions.edit(about(project, "restart").id, target=target).ids
    found = one(project, ROUTER)
    assert (found.target, found.origin, found.template) == (target.format("", "Verteiler"), "accepted", id)


def test_an_edit_of_the_order_of_variables(project):
    source = "Swap {1} against {2} soon."
    (id,) = project.decisions.add(source, "Bald {1} gegen {2} tauschen.").ids
    project.decisions.edit(id, target="Bald {2} gegen {1} tauschen.")
    assert one(project, source.format("", "router", "camera")).target == "Bald Fotoapparat gegen Verteiler tauschen."


def test_an_accepted_template_is_sure_and_beats_the_corpus(project):
    project.decisions.add(RESTART, "Neustart von {1} nötig.")
    found = one(project, ROUTER)
    assert found.target == "Neustart von Verteiler nötig." and found.confidence >= project.settings.min_confidence


VERBS = {"stops": ("hält", "an"), "leaves": ("fährt", "ab"), "returns": ("kommt", "zurück"), "opens": ("geht", "auf")}
SEPARABLE = [
    (f"{who} {verb} {when}", f"{wer} {stem} {wann} {particle}")
    for (who, wer), (verb, (stem, particle)), (when, wann) in product(
        [("it", "es"), ("he", "er"), ("she", "sie")], VERBS.items(), [("today", "heute"), ("soon", "bald")]
    )
]


def test_a_variable_that_is_split_in_the_target():
    project = tmplx.extract(SEPARABLE, alignments=["0-0 1-1 1-3 2-2"] * len(SEPARABLE))
    project.decisions.add("our night train {1} at noon", "unser Nachtzug {1a} am Mittag {1b}")
    assert one(project, "our night train leaves at noon").target == "unser Nachtzug fährt am Mittag ab"


def test_a_variable_that_is_split_in_the_source():
    project = tmplx.extract([pair[::-1] for pair in SEPARABLE], "de", "en", alignments=["0-0 1-1 3-1 2-2"] * 24)
    project.decisions.add("unser Nachtzug {1a} am Mittag {1b}", "our night train {1} at noon")
    assert one(project, "unser Nachtzug fährt am Mittag ab").target == "our night train leaves at noon"


@pytest.mark.parametrize("mined_again", [{}, {"cw": 50}])
def test_a_rejected_template_is_neither_used_nor_derived_again(project, mined_again):
    rejected = about(project, "restart")
    assert (rejected.source, rejected.target) == (RESTART, FRAMES[RESTART])
    project.decisions.reject(rejected.id)
    rerun(project, **mined_again)
    found = one(project, ROUTER)
    assert (RESTART, FRAMES[RESTART]) not in [(used.source, used.target) for used in found.templates]
    assert found.target != FRAMES[RESTART].format("", "Verteiler")


def test_a_translator_takes_up_later_decisions(project):
    translator = tmplx.Translator(project)
    project.decisions.edit(about(project, "restart").id, target="Anders: {1}")
    translator.refresh()
    assert translator.translate([ROUTER])[0].target == "Anders: Verteiler"


def test_barred_templates_outlast_their_corpus_but_keep_to_their_languages(project):
    project.decisions.reject(about(project, "restart").id)
    (id,) = project.decisions.edit(about(project, "warning").id, target="Erst {1}").ids
    project.decisions.edit(id, target="Dann {1}")
    barred = {(RESTART, FRAMES[RESTART]), (WARNING, FRAMES[WARNING]), (WARNING, "Erst {1}")}
    assert {wording[:2] for wording in project.barred()} == barred
    languages = project.languages
    rerun(project, SEPARABLE)
    assert {wording[:2] for wording in project.barred()} == barred
    rerun(project, PAIRS, languages._replace(target="nl"))
    assert not project.barred()
    rerun(project, PAIRS, languages)
    assert {wording[:2] for wording in project.barred()} == barred


KEPT = ["%s", "%d", "%m", "{0}", "{name}", "<1/>", "7", "42", "2024"]
WORDS = sorted({word for source, _ in PAIRS for word in source.split()})


@st.composite
def altered_sentences(draw):
    words = draw(st.sampled_from(PAIRS))[0].split()
    for _ in range(draw(st.integers(1, 4))):
        place = draw(st.integers(0, len(words)))
        words[place : place + draw(st.integers(0, 1))] = draw(st.lists(st.sampled_from(KEPT * 8 + WORDS), max_size=2))
    return " ".join(words)


def arguments(text):
    """What printf would take as its first argument, its second, and so on."""
    found = re.findall(r"%(?:(\d)\$)?([sd])", text)
    assert len({bool(number) for number, _ in found}) < 2, "numbered and plain placeholders do not mix"
    return [(int(number or place), kind) for place, (number, kind) in enumerate(found, 1)]


@given(st.lists(altered_sentences(), min_size=10, max_size=10))
def test_arguments_keep_their_roles_and_no_other_copy_changes_without_a_warning(translate, texts):
    for text in texts:
        found = translate(text)
        if (target := found.target) is not None:
            assert sorted(arguments(target)) == arguments(text), (text, target)
            old, new = (sorted(re.findall(r"%m|\{\w+\}|<1/>|(?<![%\d])\d+", side)) for side in (text, target))
            warned = any("lacks" in warning for warning in found.warnings)
            assert old == new or (found.examples and warned), found  # only a fuzzy match may differ


def test_placeholders_are_kept_in_sentences_that_do_get_translated(translate):
    assert translate("Copied 70 files to %s in 9 seconds.").target == "70 Dateien in 9 Sekunden nach %s kopiert."
    assert (
        translate("Job %s stopped router after %d tries.").target == "Auftrag %s stoppte Verteiler nach %d Versuchen."
    )


def test_numbered_placeholders_of_the_corpus_are_followed(translate):
    assert translate("User %s lacks router number %d.").target == "Nummer %2$d von Verteiler fehlt Benutzer %1$s."


def test_an_accepted_template_may_number_its_placeholders(project):
    project.decisions.add("Give %s a {1} from %s.", "Von %2$s ein {1} an %1$s.")
    assert one(project, "Give %s a router from %s.").target == "Von %2$s ein Verteiler an %1$s."


def test_tags_stay_close_to_the_words_that_they_enclose(translate):
    assert translate(RESTART.format("", "<1>router</1>")).target == FRAMES[RESTART].format("", "<1>Verteiler</1>")


def test_untranslated_words_are_marked_at_any_cut_off(command):
    text = RESTART.format("", "toaster")
    (record,) = map(json.loads, command([text], "out.jsonl"))
    assert (record["untranslated"], record["sure"]) == (["toaster"], False)
    (line,) = command([text], "out.txt", "--min-confidence", 0)
    assert re.fullmatch(r"\[unsure 0\.\d\d\] Bitte Gerät ⟦toaster⟧ heute vorm Mittag neustarten\.", line)


def test_a_guess_never_passes_as_finished(command):
    lines = [PAIRS[0][0], ROUTER, "xyzzy plugh", ""]
    text = command(lines, "out.txt", "--min-confidence", 1)
    assert (
        text[0] == PAIRS[0][1] and text[1].startswith("[unsure 0.") and text[2:] == ["[untranslated] xyzzy plugh", ""]
    )
    for cut_off, kept in (1, lines[:1]), (0, lines[:2]):
        command(lines, "out.tmx", "--min-confidence", cut_off)
        assert [pair.source for pair in tmplx.read("out.tmx")] == kept


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["", " \t", ""],
        [
            "a\u2028b",
            "new\x85router\x0c",
            "new\rrouter",
            "\u200f\u200d",
            "\u0301",
            "👩‍👩‍👧 router",
            "打开文件。好。",
            "ǅ İ ß",
            "{1} {",
        ],
        [" ".join([ROUTER] * 300), "router " * 3000, "x" * 100_000, "%s " * 600, "(" * 3000],
    ],
    ids=["empty", "blank", "odd", "long"],
)
def test_a_line_comes_out_for_each_that_goes_in(command, lines):
    records = [json.loads(line) for line in command(lines, "out.jsonl")]
    assert [record["source"] for record in records] == lines
    assert all((record["target"] is None) == (record["confidence"] == 0) for record in records)
    assert all(record["target"] is None for record in records if not record["source"].strip())
    assert len(command(lines, "out.txt")) == len(lines)


@given(st.lists(st.one_of(st.text(max_size=4), st.sampled_from([*WORDS, " ", " "])), max_size=8).map("".join))
def test_any_text_is_taken(translate, text):
    found = translate(text)
    assert found.source == text and 0 <= found.confidence <= 1


@pytest.mark.parametrize("pairs", [[("Yes", "Ja")], [("OK", "OK")], [("Yes", "Ja"), ("No", "")], [("!", "?")]])
def test_a_tiny_project(pairs):
    stored, new = tmplx.Translator(tmplx.extract(pairs)).translate([pairs[0][0], "No such thing."])
    assert stored.target == pairs[0][1] and new.target is None


@pytest.mark.parametrize("arguments", [["translate", "-"], ["evaluate"]])
def test_a_project_without_a_run(cli, arguments):
    tmplx.Project("empty", create=True).close()
    assert "tmplx run" in cli(*arguments, "-p", "empty", code=2).stderr
    assert "tmplx run" in cli(*arguments, "-p", "absent", code=2).stderr


def test_results_depend_neither_on_the_cache_nor_on_threads_nor_on_other_lines(cli, command):
    cli("run", *MANUAL, "-p", "manual")
    lines = [" ".join(line.split()[:-2] + line.split()[-1:]) for line in MANUAL[0].read_text("utf-8").splitlines()]
    first = command(lines, "out.jsonl", "-j", 1, project="manual")
    assert sum(json.loads(line)["target"] is not None for line in first) > len(lines) / 2
    assert command(lines, "out.jsonl", "-j", 3, project="manual") == first
    assert command(lines[:7], "out.jsonl", project="manual") == first[:7]
    shutil.rmtree("manual/cache")
    assert command(lines, "out.jsonl", "-j", 2, project="manual") == first
    assert cli("evaluate", "-p", "manual", "-j", 1).stdout == cli("evaluate", "-p", "manual", "-j", 3).stdout


def test_evaluate_reports_its_figures_and_ignores_decisions(cli):
    with tmplx.extract(PAIRS, folder="tmplx-project") as project:
        figures = json.loads(cli("evaluate", "--json", "--share", 0.2).stdout)
        project.decisions.reject(*(template.id for template in project.templates()))
    assert json.loads(cli("evaluate", "--json", "--share", 0.2).stdout) == figures
    assert figures["trained"] + figures["held_out"] == len(PAIRS) - 1  # "scanner" counts as untranslated
    assert figures["translations"]["exact"] > 0.5 > figures["fuzzy_match"]["exact"]
    assert sum(band["cases"] for band in figures["translation_bands"]) == figures["held_out"]
    edits, report = figures["edits"], cli("evaluate", "--share", 0.2).stdout
    assert 0 < edits["sentences"] <= figures["held_out"] and edits["translations"] < edits["fuzzy_match"]
    assert re.search(rf"fuzzy match .* {edits['fuzzy_match']:.1f}\n.* {edits['sentences']} sentences", report)
    assert 0 < figures["quality_error"] < 0.5 and f"off by {figures['quality_error']:.3f}" in report


def test_nothing_held_out_is_learned(cli, monkeypatch):
    """Each pair has a word of its own, which the whole corpus can translate and the rest cannot."""
    names = ["".join(letters) for letters in product("bdfgk", "aeiou", "lm")]
    pairs = corpus({RESTART: FRAMES[RESTART]}, {f"{name}ing": f"Zu{name[::-1]}ung" for name in names})
    with tmplx.extract(pairs * 2, folder="tmplx-project") as project:
        assert one(project, f"{names[0]}ing").target.lower() == "zulabung"
    results, translate = [], CorpusTranslator.translate
    monkeypatch.setattr(CorpusTranslator, "translate", lambda *given: results.extend(translate(*given)) or results)
    figures = json.loads(cli("evaluate", "--json", "--share", 0.3).stdout)
    assert figures["translations"]["exact"] == 0 and len(results) == figures["held_out"] >= 10
    assert all(each.untranslated == [each.source.split()[3]] for each in results)


def test_evaluate_refuses_a_tiny_corpus(cli):
    tmplx.extract(PAIRS[:3], folder="tmplx-project").close()
    assert "at least 10 pairs" in cli("evaluate", code=2).stderr
