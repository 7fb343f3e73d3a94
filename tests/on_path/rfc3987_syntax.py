"""Hides a package whose import costs every Jupyter server a second.

jsonschema takes it if it is there, to check the format "iri", which no schema of Jupyter's uses.
The installed copy in tests/browser/test_installed.py starts with the real one.
"""

raise ImportError("The tests leave rfc3987_syntax out.")
