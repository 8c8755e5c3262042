import random

import nltk
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from support.needs import needs
from tmplx.semantics.framenet import FrameNet
from tmplx.semantics.thesaurus import thesaurus
from tmplx.semantics.wordnet import NOUN, VERB, WordNet, wordnet


@pytest.fixture
def english():
    needs("wordnet")
    return wordnet()


def test_lemmas(english):
    forms = {"Grows": "grow", "was": "be", "geese": "goose", "boss": "boss", "cities": "city", "tmplx": "tmplx"}
    assert {form: english.lemma(form) for form in forms} == forms
    assert (english.lemma("saw"), english.lemma("saw", NOUN)) == ("see", "saw")
    assert english.synsets("tmplx") == english.synsets("") == []


def test_relations(english):
    def reached(word, relation):
        return {name for own in english.synsets(word) for other in relation(own) for name in english.words(other)}

    assert set(english.synsets("conflicts")) & set(english.synsets("dispute"))
    assert "industry" in reached("business", english.hyponyms) | reached("enterprise", english.hyponyms)
    assert "canine" in reached("dog", english.hypernyms)
    assert "ambulate" in reached("walk", english.troponyms) - reached("walk", english.hyponyms)
    assert "respire" in reached("breathe", english.verb_group)
    assert "shut" in reached("open", english.opposites)
    assert english.antonyms("enabled") == ["disable"]
    assert "decision" in english.derivations("decide")
    assert [english.name(synset) for synset in english.synsets("dog", NOUN, most=1)] == ["dog.n.01"]


@pytest.mark.filterwarnings("ignore:The multilingual")
def test_a_zipped_wordnet_agrees_with_nltk(samples, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPLX_DATA", str(tmp_path))  # so that no earlier index answers
    monkeypatch.setattr(nltk.data, "path", [str(samples.nltk_data)])
    monkeypatch.setattr(WordNetCorpusReader, "map_wn", lambda self: None)
    theirs = WordNetCorpusReader(nltk.data.find("corpora/wordnet.zip/wordnet/"), None)
    ours = WordNet(samples.nltk_data / "corpora/wordnet.zip")
    for part, letter in ((NOUN, "n"), (VERB, "v")):
        words = sorted(theirs.all_lemma_names(letter))
        assert words
        for word in random.Random(1).sample(words, min(300, len(words))):
            expected = {synset.name(): synset for synset in theirs.synsets(word, letter)}
            for synset in ours.synsets(word, part):
                other = expected[ours.name(synset)]
                above = other.hypernyms() + other.instance_hypernyms()
                assert set(map(ours.name, ours.hypernyms(synset))) == {parent.name() for parent in above}
            assert {lemma.synset().name() for lemma in theirs.lemmas(word, letter)} <= set(
                map(ours.name, ours.synsets(word, part))
            )


def test_frames(samples, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPLX_DATA", str(tmp_path))
    frames = FrameNet(samples.nltk_data / "corpora/framenet_v17.zip")
    assert "Expansion" in set(frames.frames("grow", VERB)) & set(frames.frames("expand"))
    assert frames.frames("grow", NOUN) == []


def test_real_thesaurus():
    needs("openthesaurus")
    german = thesaurus()
    forms = {"Dateien": "datei", "Häuser": "haus", "öffnet": "öffnen", "anzuzeigen": "anzeigen", "xyz": "xyz"}
    assert {form: german.lemma(form) for form in forms} == forms
    assert set(german.synsets("löscht")) & set(german.synsets("entfernen"))
    assert not set(german.synsets("öffnen")) & set(german.synsets("schließen"))
