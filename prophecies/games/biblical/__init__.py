"""Prophecy, the biblical card game."""
