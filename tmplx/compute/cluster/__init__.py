"""Running shards on the workers of a Dask scheduler."""
