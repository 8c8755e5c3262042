"""The checkout, its sample corpora and its command."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANUAL = [ROOT / "corpora/manual.en", ROOT / "corpora/manual.de"]
NEWS = [ROOT / "corpora/news.en", ROOT / "corpora/news.de"]
TMPLX = [sys.executable, "-m", "tmplx"]
