"""OmegaT's console mode exits 0 even on a broken TMX, so a script asks it for its matches."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import etree

from support.corpora import COLOURS, write_corpus
from support.paths import MANUAL

pytestmark = pytest.mark.skipif(not shutil.which("omegat") and not os.environ.get("CI"), reason="needs OmegaT")

PROJECT = """<omegat><project version="1.0">
  <source_dir>source</source_dir><target_dir>target</target_dir><tm_dir>tm</tm_dir>
  <glossary_dir>glossary</glossary_dir><dictionary_dir>dictionary</dictionary_dir>
  <source_lang>EN</source_lang><target_lang>DE</target_lang><sentence_seg>false</sentence_seg>
</project></omegat>"""

SCRIPT = """
def project = org.omegat.core.Core.project
if (eventType.toString() == "LOAD") new File("report.txt").withWriter("UTF-8") { report ->
    report.println(project.transMemories.values().sum(0) { it.entries.size() })
    def finder = new org.omegat.core.statistics.FindMatches(project.sourceTokenizer, 1, false, false)
    for (entry in project.allEntries) {
        def best = finder.search(project, entry.srcText, true, false, { false } as org.omegat.core.events.IStopped)
        report.println(best ? best[0].translation : "")
    }
}
"""


def test_omegat_loads_every_unit_and_offers_the_right_one(cli):
    for folder in "source", "target", "tm", "glossary", "dictionary", "omegat", "settings":
        Path(folder).mkdir()
    cli("run", *MANUAL, *write_corpus(COLOURS))
    cli("export", "-o", "tm/templates.tmx")
    Path("omegat.project").write_text(PROJECT)
    Path("report.groovy").write_text(SCRIPT)
    Path("source/new.txt").write_text("Paper colour changed to violet today.\n")
    command = ["omegat", ".", "--mode=console-translate", "--config-dir=settings", "--script=./report.groovy"]
    log = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True)
    assert Path("report.txt").exists(), log.stderr[-3000:]
    units = len(etree.parse("tm/templates.tmx").findall(".//tu"))
    loaded, match = Path("report.txt").read_text("utf-8").splitlines()
    assert int(loaded) == units
    assert match.startswith("Papier Farbe heute") and match.endswith("{1} geändert.")
