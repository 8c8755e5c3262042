"""A small model-written WordNet and FrameNet, in the formats of the real ones."""

import io
import zipfile
from collections import defaultdict

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

# By name: part of speech, words, and pointers. A pointer that ends in four digits joins two words, not two synsets.
SYNSETS = {
    "animal": ("n", "animal", ["~ dog", "~ goose"]),
    "pet": ("n", "pet", ["~ dog"]),
    "dog": ("n", "dog hound", ["@ animal", "@ pet"]),
    "goose": ("n", "goose", ["@ animal"]),
    "Rex": ("n", "Rex", ["@i dog"]),
    "clamp": ("n", "clamp dog", []),
    "stroll": ("n", "walk", ["+ walk 0101"]),
    "move": ("v", "move get_about", ["~ walk", "~ pursue"]),
    "walk": ("v", "walk", ["@ move", "+ stroll 0101"]),
    "pursue": ("v", "pursue dog", ["@ move", "$ pester"]),
    "pester": ("v", "pester hound", ["$ pursue"]),
    "tame": ("a", "tame", ["! wild 0101"]),
    "wild": ("a", "wild(a)", ["! tame 0101"]),
}

FRAMENET = {
    "framenet_v17/luIndex.xml": """<luIndex xmlns="x">
<lu ID="1" status="Created" frameName="Expansion" name="grow.v"/>
<lu ID="2" status="Created" frameName="Expansion" name="expand (outwards).v"/>
<lu ID="3" status="Problem" frameName="Withdrawn" name="grow.n"/>
</luIndex>
"""
}


def _record(name, offsets):
    part, words, pointers = SYNSETS[name]
    fields = [f"{offsets[name]:08} 00 {part} {len(words.split()):02x}", *(f"{word} 0" for word in words.split())]
    fields.append(f"{len(pointers):03}")
    for symbol, other, *ends in map(str.split, pointers):
        fields += [symbol, f"{offsets[other]:08}", SYNSETS[other][0], *(ends or ["0000"])]
    return f"{' '.join(fields)} | a gloss\n"


def wordnet_files(folder):
    """Without `lexnames`, as Debian has it."""
    files = {f"{kind}.{part}": "  1 licence\n" for kind in ("data", "index") for part in FILES.values()}
    offsets, senses = {}, defaultdict(list)
    sizes = {part: len(files["data.noun"]) for part in FILES}
    for name, (part, words, _) in SYNSETS.items():
        offsets[name] = sizes[part]
        sizes[part] += len(_record(name, defaultdict(int)))
        for word in words.lower().split():
            senses[word.removesuffix("(a)"), part].append(f"{offsets[name]:08}")
    for name, (part, _, _) in SYNSETS.items():
        files[f"data.{FILES[part]}"] += _record(name, offsets)
    for (word, part), own in sorted(senses.items()):
        files[f"index.{FILES[part]}"] += f"{word} {part} {len(own)} 0 {len(own)} 0 {' '.join(own)}\n"
    files |= {"noun.exc": "geese goose\n", "cntlist.rev": "walk%1:00:00:: 1 2\nwalk%2:00:00:: 1 7\n"}
    return {f"{folder}/{name}": text for name, text in files.items()}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def write_nltk_data(folder):
    """Both, as NLTK's downloader leaves them."""
    further = {f"wordnet/{part}.exc": "" for part in FILES.values()} | {"wordnet/lexnames": "0 all 0\n"}
    (corpora := folder / "corpora").mkdir(parents=True)
    (corpora / "wordnet.zip").write_bytes(zipped(further | wordnet_files("wordnet")))
    (corpora / "framenet_v17.zip").write_bytes(zipped(FRAMENET))
    return folder
