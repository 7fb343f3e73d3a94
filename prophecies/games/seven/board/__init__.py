"""A view as pictures, controls, words and charts."""
