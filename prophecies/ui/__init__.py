"""The pages, and the one widget that shows them."""
