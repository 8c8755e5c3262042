"""The stages from pairs to templates, their settings and their cache."""
