"""Inputs that come in two sets: a small model-written one, and other people's, which may lie beside the checkout."""

from pathlib import Path
from typing import NamedTuple

from support.dictionaries import write_nltk_data
from support.paths import NEWS, ROOT

OWN = ROOT / "tests/samples"
THIRD_PARTY = ROOT.parent / "shared"


class Samples(NamedTuple):
    news: list[Path]  # English and German, line-parallel
    messages: Path  # a corpus with placeholders
    help: Path  # a corpus with markup
    formats: Path  # holds MANIFEST.tsv, the `files` that it lists, and tmx14.dtd
    nltk_data: Path


def model_written(scratch):
    return Samples(NEWS, OWN / "messages.po", OWN / "help.tmx", OWN / "formats", write_nltk_data(scratch))


def third_party():
    data = THIRD_PARTY.resolve() / "data"
    news = [data / "news/news.en", data / "news/news.de"]
    return Samples(news, data / "postgres", data / "help", THIRD_PARTY / "formats", data / "nltk_data")
