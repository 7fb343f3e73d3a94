"""Whether the kernel is being compiled, which a page can ask without loading numba."""

COMPILING: set[object] = set()  # the functions that numba is at work on, in this process
