"""Pairs that carry their own word links, so that a test does not depend on the aligner.

A pair is written `source | target`. Its words are linked in order, and its punctuation is not linked.
A target word `Wort~word` is linked to that source word instead, or with `Wort~one~two` to several.
A word of either side that ends in a bare `~` has no link.
"""

import re

import tmplx
from tmplx.corpus.text import tokenise
from tmplx.corpus.tokens import PUNCTUATION
from tmplx.pipeline.aligned import GivenLinks
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline

_GLOSS = re.compile(r"(?:~\w*)+")


def plain(written):
    """The two sides, without their glosses."""
    return tuple(_GLOSS.sub("", side).strip() for side in written.split("|"))


def _words(side):
    """The place and the text of each, and what it is glossed with, or None."""
    side = side.strip()
    glosses = {len(_GLOSS.sub("", side[: each.start()])): each[0][1:].split("~") for each in _GLOSS.finditer(side)}
    (sentence,) = plain(side)
    text = tokenise([sentence])
    spans = enumerate(zip(text.spans_of(0), text.kinds[text.tokens.values], strict=True))
    return [(k, sentence[begin:end], glosses.get(end)) for k, ((begin, end), kind) in spans if kind != PUNCTUATION]


def links(written):
    source, target = map(_words, written.split("|"))
    places = {word: i for i, word, _ in reversed(source)}
    named = [(places[word], j) for j, _, gloss in target for word in gloss or () if word]
    left = [i for i, _, gloss in source if not gloss and i not in dict(named)]
    right = [j for j, _, gloss in target if not gloss]
    assert len(left) == len(right), f"the words of {written} do not pair up"
    return " ".join(f"{i}-{j}" for i, j in sorted([*named, *zip(left, right, strict=True)]))


def pipeline(pairs, source="en", target="de", **settings):
    chosen = Settings(language=source, target_language=target, **settings)
    return Pipeline([tmplx.Pair(*plain(pair)) for pair in pairs], chosen, GivenLinks(list(map(links, pairs))))


def extract(pairs, *languages, **options):
    return tmplx.extract(map(plain, pairs), *languages, alignments=map(links, pairs), **options)


def filled(frame, *fillers):
    """A pair for each filler. Semicolons part the texts of several slots, which come in the order of their names."""

    def fill(side, texts):
        for slot, text in zip(sorted(set(re.findall(r"\{\d[ab]?\}", side))), texts.split(";"), strict=True):
            side = side.replace(slot, text.strip())
        return side.strip()

    both = (filler.split("|") if "|" in filler else [filler] * 2 for filler in fillers)
    return [" | ".join(map(fill, frame.split("|"), texts)) for texts in both]


def inside(contexts, pairs):
    """Each pair in place of the `*` of a context."""
    return [
        " | ".join(around.strip().replace("*", side.strip()) for around, side in zip(*halves, strict=True))
        for halves in ((context.split("|"), pair.split("|")) for context, pair in zip(contexts, pairs, strict=False))
    ]
