"""Components, pages and sessions."""
