"""Starting Voilà and JupyterLab."""
