"""Prophecy, the adventure board game. docs/adventure.md describes it."""
