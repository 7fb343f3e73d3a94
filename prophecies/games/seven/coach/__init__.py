"""Bots, odds, hints and reviews. kit.py offers them, and loads numba only when it must."""
