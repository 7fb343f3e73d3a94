"""Tools for working on prophecies. Run one with `python -m scripts.NAME`."""
