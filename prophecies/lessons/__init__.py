"""A saved notebook as a lesson: what widgets store, reading it safely, and the handout."""
