"""A live class: its store, its tables, and the pages of teacher, pupils and projector."""
