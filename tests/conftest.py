import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from support.paths import ROOT
from support.reviewing import mined
from tmplx.cli.main import main

os.environ["PYTHONPATH"] = str(ROOT)  # child processes run the code of this checkout too

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*args, code=0):
        result = CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run


@pytest.fixture(scope="session")
def outside():
    """Other people's corpora and sample files, which may lie beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("third-party data is not there")
    return folder


@pytest.fixture
def project(tmp_path):
    with mined(tmp_path / "tmplx-project") as project:
        yield project
