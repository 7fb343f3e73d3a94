"""The class as data. All SQL is in store.py and schema.py."""
