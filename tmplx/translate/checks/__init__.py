"""What keeps a translation from being sure, wherever it comes from."""
