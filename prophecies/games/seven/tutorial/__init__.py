"""Questions that the rules judge. The tutorial itself is notebooks/tutorial.ipynb."""
