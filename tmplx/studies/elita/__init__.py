"""The experiments of Elita (2007), and her open questions."""
