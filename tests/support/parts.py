"""A model-written corpus with a formula, a clause and typed variables. Its links are given, word for word."""

import tmplx
from tmplx.corpus.text import tokens_of
from tmplx.pipeline.aligned import GivenLinks
from tmplx.pipeline.settings import Settings
from tmplx.project.run import run_pairs

SECTION = "see section {1}", "siehe Abschnitt {1}"
TRAY = "Tray {1} needs new paper.", "Fach {1} braucht neues Papier."
PAIRS = [
    ("Children need smaller doses (see section 4.2).", "Kinder brauchen kleinere Dosen (siehe Abschnitt 4.2)."),
    ("Alcohol strengthens this effect (see section 4.5).", "Alkohol verstärkt diese Wirkung (siehe Abschnitt 4.5)."),
    ("Rashes occur rarely (see section 4.8).", "Ausschläge entstehen selten (siehe Abschnitt 4.8)."),
    ("Cold storage helps (see section 6.4).", "Kalte Lagerung hilft (siehe Abschnitt 6.4)."),
    ("Studies showed little harm (see section 5.3).", "Studien zeigten wenig Schaden (siehe Abschnitt 5.3)."),
    *(tuple(side.replace("{1}", number) for side in TRAY) for number in ("3", "12", "40", "7")),
    ("Tray nine needs new paper.", "Fach neun braucht neues Papier."),
    (
        "Printing has stopped again. Tray 8 needs new paper.",
        "Drucken hat wieder gestoppt. Fach 8 braucht neues Papier.",
    ),
]


def links(pairs):
    return [" ".join(f"{k}-{k}" for k in range(min(len(tokens_of(side)) for side in pair))) for pair in pairs]


def mine(pairs=PAIRS, **options):
    return tmplx.extract(pairs, alignments=links(pairs), **options)


def mine_again(project, pairs=PAIRS, **settings):
    given = GivenLinks(links(pairs))
    run_pairs(project, [tmplx.Pair(*pair) for pair in pairs], project.languages, Settings(**settings), given)


def matching(project, patterns):
    """The templates with these patterns, folded or not."""
    return [each for each in project.templates(folded=True, wordings=True) if each.wording[:2] == patterns]


def the(project, patterns):
    (found,) = matching(project, patterns)
    return found
