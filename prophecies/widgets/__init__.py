"""The only home of ipywidgets."""
