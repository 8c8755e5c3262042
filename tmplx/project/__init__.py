"""A corpus with its templates and the decisions on them, and the runs that make it."""
