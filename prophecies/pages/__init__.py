"""What the dashboards show. Pages know no widgets, so tests need no browser."""
