"""Components that stand alone, as in a notebook's cell. Each has a widget round it."""
