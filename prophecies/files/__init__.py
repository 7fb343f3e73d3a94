"""Any file to a record, and back."""
