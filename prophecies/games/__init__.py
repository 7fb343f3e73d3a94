"""One package for each game. Only the catalogue imports them."""
