"""From similar sentences to candidate templates."""
