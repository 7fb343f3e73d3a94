"""Ways to choose a move from a view."""
