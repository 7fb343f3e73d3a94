"""Games and seasons, for notebooks, scripts and the command."""
