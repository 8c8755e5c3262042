"""What a reviewer decides, and how that outlasts a run."""
