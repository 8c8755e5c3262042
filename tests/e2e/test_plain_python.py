"""With NUMBA_DISABLE_JIT=1 the kernels run as plain Python, for debuggers and coverage, and give the same results."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from support.needs import needs
from support.paths import MANUAL
from tmplx.similarity.measures.registry import ELITA

PAIRS = 60
SCRIPT = """
import shlex, sys
from tmplx.cli.main import main

for command in sys.argv[1:]:
    assert not main(shlex.split(command), standalone_mode=False), command
"""
EXPORT = "export --folded --min-confidence 0 -o out.jsonl"


@pytest.fixture
def same_results(cli, tmp_path, monkeypatch):
    """Runs commands both ways, and compares the files named out*. An overflow in plain Python is an error."""
    source, target = (path.read_text("utf-8").splitlines(keepends=True) for path in MANUAL)
    words = sorted(set("".join(source[:PAIRS]).lower().split()))
    vectors = np.random.default_rng(0).normal(size=(len(words), 40)).round(3)
    inputs = {
        "a.en": source[:PAIRS],
        "a.de": target[:PAIRS],
        "new.txt": source[PAIRS - 4 : PAIRS + 4],
        "vectors.txt": [f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, vectors, strict=True)],
    }
    compiled, plain = tmp_path / "compiled", tmp_path / "plain"
    for folder in compiled, plain:
        folder.mkdir()
        for name, lines in inputs.items():
            (folder / name).write_text("".join(lines), "utf-8")
    monkeypatch.chdir(compiled)

    def outputs(folder: Path):
        return {file.name: file.read_bytes() for file in folder.glob("out*")}

    def compare(*commands):
        python = [sys.executable, "-W", "error::RuntimeWarning", "-c", SCRIPT, *commands]
        environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
        done = subprocess.run(python, cwd=plain, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        for command in commands:
            cli(*shlex.split(command))
        assert outputs(plain) == outputs(compiled)
        assert outputs(plain) and all(outputs(plain).values())

    return compare


def by_measure(name, options=""):
    return (
        f"matrix new.txt --measure {name} --threshold 0 {options} -o out-{name}.tsv",
        f"search new.txt --queries new.txt -k 2 --measure {name} {options} -o out-{name}.jsonl",
    )


def test_aligning(same_results):
    same_results("align a.en a.de -o out.links --save-model out.model")


def test_mining(same_results):
    same_results("run a.en a.de", EXPORT)


def test_the_baseline(same_results):
    same_results("run a.en a.de --method baseline", EXPORT)


def test_translating(same_results):
    same_results("run a.en a.de", "translate new.txt -o out.jsonl")


def test_the_matrix(same_results):
    same_results("matrix a.en --cw 1 --oc 0.1 -o out.tsv")


def test_the_surface_measures(same_results):
    same_results(*(command for name in ELITA for command in by_measure(name)))


def test_saliency(same_results):
    same_results(*by_measure("saliency", "--vectors vectors.txt"))


@pytest.mark.parametrize(("name", "resources"), [("islam-inkpen", ["wordnet"]), ("events", ["wordnet", "parser"])])
def test_the_measures_that_read_wordnet(same_results, name, resources):
    needs(*resources)
    same_results(*by_measure(name))
