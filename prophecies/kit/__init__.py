"""What a game gives the shared code."""
