import pytest

from support.paths import ROOT
from tmplx import Project


@pytest.mark.parametrize("name", ["manual", "news"])
def test_the_stored_links_fit_the_sample_corpora(cli, name):
    links = ROOT / f"alignments/{name}.links"
    cli("run", ROOT / f"corpora/{name}.en", ROOT / f"corpora/{name}.de", "--alignments", links)
    with Project("tmplx-project") as project:
        assert project.templates()
        for number, line in enumerate(links.read_text().splitlines(), 1):
            assert " ".join(f"{i}-{j}" for i, j in project.links(number)) == line
