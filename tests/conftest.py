import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from support.paths import ROOT
from support.reviewing import mined
from support.samples import THIRD_PARTY, model_written, third_party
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


@pytest.fixture(scope="session", params=["model-written", *["third-party"] * THIRD_PARTY.is_dir()])
def samples(request, tmp_path_factory):
    """A test runs on the model-written samples, and again on other people's where they lie beside the checkout."""
    return third_party() if request.param == "third-party" else model_written(tmp_path_factory.mktemp("samples"))


@pytest.fixture
def project(tmp_path):
    with mined(tmp_path / "tmplx-project") as project:
        yield project
