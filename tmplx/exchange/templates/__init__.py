"""Exporting and importing templates."""
