"""The score sheet: its contents, and reading, checking and writing it."""
