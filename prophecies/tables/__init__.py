"""Games under way, and where they are kept."""
