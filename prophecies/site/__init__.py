"""The same pages in a browser, with no server and nothing to install."""
