"""Games as stored data: the record, its file, and the readers of other files."""
