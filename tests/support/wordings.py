"""Corpora in which one word of a frame varies. Their links are given, so no test depends on the aligner."""

import tmplx
from support.needs import needs

THINGS = {"Berlin": "Berlin", "Munich": "München", "Cologne": "Köln", "Vienna": "Wien", "Zurich": "Zürich"}
THINGS |= {"Prague": "Prag", "Milan": "Mailand", "Lisbon": "Lissabon", "Warsaw": "Warschau", "Geneva": "Genf"}
CONFLICT, DISPUTE, DIFFERENCE = (("conflict", "Streit"), ("dispute", "Streit"), ("difference", "Streit"))


def frame(word, translation):
    return f"Serious {word} reported near {{1}} yesterday", f"Schwerer {translation} gemeldet nahe {{1}} gestern"


def sentences(*words, each=3):
    """Each word gets places of its own, as far as they last."""
    places = list(THINGS.items()) * 9
    return [
        (source.replace("{1}", places[number][0]), target.replace("{1}", places[number][1]))
        for number, (source, target) in enumerate(frame(*word) for word in words for _ in range(each))
    ]


def mine(pairs, semantics="wordnet", languages=("en", "de"), **options):
    needs("wordnet", "openthesaurus")
    links = [" ".join(f"{k}-{k}" for k in range(len(source.split()))) for source, _ in pairs]
    return tmplx.extract(pairs, *languages, semantics=semantics, alignments=links, **options)


def wording(project, word):
    (found,) = (
        each for each in project.templates(folded=True, wordings=True) if (each.source, each.target) == frame(*word)
    )
    return found
