import os
import shutil
import subprocess
import sys

import pytest

from support.paths import ROOT
from tmplx.compute import dependencies

KERNEL = """
import json
from pathlib import Path

from tmplx.compute.jit import kernel
from tmplx.toy.constants import (
    FACTOR,
)

WEIGHT = json.loads(Path(__file__).with_name("weights.json").read_text())


@kernel
def scaled(number):
    return number * FACTOR + WEIGHT
"""


def write(root, files):
    for name, text in files.items():
        (root / "tmplx" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "tmplx" / name).write_text(text)


@pytest.fixture
def found(tmp_path, monkeypatch):
    """The dependencies of tmplx/a/main.py, among some files."""
    monkeypatch.setattr(dependencies, "ROOT", tmp_path)

    def find(files):
        write(tmp_path, {"__init__.py": "", "a/__init__.py": "", "b/__init__.py": "", "b/unused.py": ""} | files)
        paths = dependencies.dependencies(tmp_path / "tmplx/a/main.py")
        return {path.relative_to(tmp_path / "tmplx").as_posix() for path in paths}

    return find


@pytest.mark.parametrize(
    "statement",
    [
        "from tmplx.b.Used2 import X",
        "from tmplx.b.Used2 import *",
        "from tmplx.b.Used2 import (\n    X,\n    Y,\n)",
        "from tmplx.b import Used2 as other",
        "from tmplx.b import (  # why (not)\n    other,\n    Used2,\n)",
        "from tmplx.b import other, \\\n    Used2",
        "import tmplx.b.Used2",
        "import os, tmplx.b.Used2 as used",
        "import os; from tmplx.b import Used2",
        "from ..b import Used2",
        "from ..b.Used2 import X",
        "if True: from tmplx.b import Used2",
        "def late():\n    from tmplx.b.Used2 import X",
    ],
)
def test_every_form_of_import_is_followed(found, statement):
    files = found({"a/main.py": statement, "b/Used2.py": "from . import deep", "b/deep.py": ""})
    assert {"b/Used2.py", "b/deep.py"} <= files and "b/unused.py" not in files


def test_packages_circles_and_weights_are_followed(found):
    files = {
        "a/main.py": "from tmplx.b import X",
        "b/__init__.py": "from tmplx.c.source import X",
        "c/source.py": "from tmplx.a.main import Y",
        "c/weights.json": "{}",
    }
    assert found(files) == set(files)


@pytest.fixture
def toy(tmp_path):
    """Calls a kernel in a new process. Gives its result, and whether it came from the cache."""
    shutil.copytree(ROOT / "tmplx/compute", tmp_path / "tmplx/compute", ignore=shutil.ignore_patterns("__pycache__"))
    write(tmp_path, {"__init__.py": "", "toy/main.py": KERNEL, "toy/constants.py": "FACTOR = 2"})
    write(tmp_path, {"toy/weights.json": "1"})
    script = "from tmplx.toy.main import scaled; print(scaled(10), len(scaled.stats.cache_hits))"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "0"}

    def call():
        command = [sys.executable, "-B", "-c", script]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert not done.stderr
        return tuple(map(int, done.stdout.split()))

    return call


def test_an_edited_constant_or_weight_is_compiled_again(toy, tmp_path):
    assert [toy(), toy()] == [(21, False), (21, True)]
    write(tmp_path, {"toy/constants.py": "FACTOR = 3"})
    assert toy() == (31, False)
    write(tmp_path, {"toy/weights.json": "5"})
    assert toy() == (35, False)
    assert len(list(tmp_path.rglob("*.nb?"))) == 1


def test_a_damaged_file_is_replaced(toy, tmp_path):
    toy()
    (file,) = tmp_path.rglob("*.nb?")
    sound = file.read_bytes()
    middle = len(sound) // 2
    for damaged in b"", b"garbage" * 99, sound[:middle], sound[:middle] + b"\xff" * 8 + sound[middle + 8 :]:
        file.write_bytes(damaged)
        assert toy() == (21, False)
    assert toy() == (21, True)
