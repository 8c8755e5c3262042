"""Arrays, compiling kernels and running them. Nothing here knows of language."""
