"""A small corpus whose templates any miner finds, for the tests of decisions, exchange and the review page."""

import tmplx
from tmplx.pipeline.settings import Settings
from tmplx.project.run import run_pairs

THINGS = {
    "printer": "Drucker",
    "scanner": "Scanner",
    "monitor": "Bildschirm",
    "computer": "Rechner",
    "battery": "Akku",
    "speaker": "Lautsprecher",
}
FRAMES = {
    "Please restart device {1} before lunch today.": "Bitte Gerät {1} heute vorm Mittag neustarten.",
    "Warning: module {1} reports serious trouble!": "Warnung: Modul {1} meldet ernste Störung!",
    "Never unplug unit {1} during updates.": "Niemals Einheit {1} während Aktualisierungen abstecken.",
    "Cleaning part {1} takes several minutes.": "Reinigen Teil {1} dauert mehrere Minuten.",
}
RESTART, WARNING, UNPLUG, CLEANING = FRAMES


def corpus(frames=FRAMES, things=THINGS):
    return [
        (source.replace("{1}", thing), target.replace("{1}", ding))
        for source, target in frames.items()
        for thing, ding in things.items()
    ]


def mined(folder=None, pairs=None, **settings):
    return tmplx.extract(pairs or corpus(), folder=folder, **settings)


def rerun(project, pairs=None, languages=None, **settings):
    pairs = project.all_pairs() if pairs is None else [tmplx.Pair(*pair) for pair in pairs]
    run_pairs(project, pairs, languages or project.languages, Settings(**settings))


def about(project, word):
    """The most useful template with this word."""
    return project.templates(search=word, folded=True)[0]


def state(project):
    """All that a reviewer has said."""
    decided = [each for each in project.templates(folded=True) if each.changed]
    said = sorted((each.source, each.target, each.status, each.note, each.tags, each.scope) for each in decided)
    return said, sorted(project.barred())
