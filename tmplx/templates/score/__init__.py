"""The evidence for each candidate, its flaws and its confidence."""
