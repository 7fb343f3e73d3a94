"""The rules, starting at rules.py. They need only `core` and the standard library."""
