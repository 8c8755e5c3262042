"""The search for the best hypotheses of a sentence."""
