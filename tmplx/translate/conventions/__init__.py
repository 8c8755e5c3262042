"""How the target language writes what a translation takes over from its source."""
