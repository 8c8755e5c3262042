"""What is known of each token before any two sentences are compared."""
