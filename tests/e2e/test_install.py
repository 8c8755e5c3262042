import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.paths import NEWS, ROOT, TMPLX


@pytest.mark.skipif(not os.environ.get("CI"), reason="builds a wheel and compiles all kernels; set CI=true to run it")
def test_the_wheel_runs_where_nothing_but_the_project_can_be_written(cli):
    site = Path("site").resolve()
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "-t", site, ROOT], check=True
    )
    package = {path.relative_to(ROOT) for path in (ROOT / "tmplx").rglob("*.*") if "__pycache__" not in path.parts}
    assert [path for path in package if not (site / path).exists()] == []

    # A file where a folder should be stops root too, which permissions do not.
    for blocked in Path("home"), *(module.with_name("__pycache__") for module in site.rglob("__init__.py")):
        blocked.touch()
    environment = {"PYTHONPATH": str(site), "HOME": str(Path("home").resolve())}
    result = subprocess.run([*TMPLX, "run", *NEWS], env=environment, capture_output=True, text=True)
    assert result.returncode == 0 and "Compiling" in result.stderr, result.stderr
    assert cli("list").stdout
