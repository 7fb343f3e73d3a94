"""Every Python that the tests start runs this first."""

import gc
import os

# By default, the search for garbage takes a sixth of a server's or a kernel's start.
gc.set_threshold(50_000)

# Seed the deals of a test's server, and of its kernels.
if name := os.environ.get("PROPHECIES_TEST_SERVER"):
    from tests import chance

    chance.seed(name)
    chance.tame(bytes_for="prophecies.live.")  # or two kernels would give their games one id
