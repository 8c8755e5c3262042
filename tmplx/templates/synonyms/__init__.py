"""Counting synonyms as common words, and merging templates that differ in one."""
