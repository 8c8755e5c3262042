"""What the translator learns from a corpus."""
