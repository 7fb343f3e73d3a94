"""The built-in deck, and a teacher's own."""
