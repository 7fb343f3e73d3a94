"""Checks that run only when their file is named. docs/install.md gives the commands."""
