"""The ways in which a template can be wrong although it reproduces its examples."""
