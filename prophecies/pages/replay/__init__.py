"""Games that have been played."""
