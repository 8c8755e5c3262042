"""Small corpora for tests."""

from pathlib import Path


def write_corpus(pairs, name="a"):
    """Line-parallel files in the current folder."""
    files = Path(f"{name}.en"), Path(f"{name}.de")
    for side, file in enumerate(files):
        file.write_text("".join(f"{pair[side]}\n" for pair in pairs), "utf-8")
    return files


def frames(source, target):
    """Pairs that any miner must generalise: one frame with a colour in it, and each colour in other company."""
    colours = {"red": "Rot", "green": "Grün", "blue": "Blau", "yellow": "Gelb", "black": "Schwarz", "pink": "Rosa"}
    sides = [(source, target), ("*", "*"), ("* lamps", "* Lampen")]
    return [(left.replace("*", en), right.replace("*", de)) for left, right in sides for en, de in colours.items()]


COLOURS = frames("Paper colour changed to * today.", "Papier Farbe heute auf * geändert.")
COLOUR_TEMPLATE = "Paper colour changed to {1} today.", "Papier Farbe heute auf {1} geändert."
