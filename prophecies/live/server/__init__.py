"""The server of a live class."""
