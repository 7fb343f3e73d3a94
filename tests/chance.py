"""Deals, codes and ids that nobody seeds are the same in every run of a test.

Each of our modules draws from a stream of its own, so that a cache or a thread in one cannot change
the deal in another. Other packages keep real chance. Set PROPHECIES_TEST_SEED to a number to see
whether a test passes only by luck.
"""

import os
import random
import sys

_URANDOM, _SEED = os.urandom, random.Random.seed
_OURS = ("prophecies.", "tests.")
_name, _streams = "", {}


def seed(name):
    """Begin all streams again, from a name."""
    global _name, _streams
    _name, _streams = f"{os.environ.get('PROPHECIES_TEST_SEED', '0')} {name}", {}
    random.seed(_name)


def _stream(owners):
    """Return the stream of the module that asks for chance, if it lies in one of `owners`."""
    frame = sys._getframe()
    while (module := frame.f_globals.get("__name__", "")) in (__name__, "random", "secrets"):
        frame = frame.f_back
    if not module.startswith(owners):
        return None
    return _streams.get(module) or _streams.setdefault(module, random.Random(f"{_name} {module}"))


def tame(bytes_for=_OURS):
    """Seed each `Random()` of ours, and the codes and ids of the packages in `bytes_for`."""

    def urandom(size):
        return stream.randbytes(size) if (stream := _stream(bytes_for)) else _URANDOM(size)

    def seeded(self, a=None, version=2):
        if a is None and (stream := _stream(_OURS)):
            a = stream.getrandbits(128)
        _SEED(self, a, version)

    os.urandom = random._urandom = urandom  # `secrets` draws from the second
    random.Random.seed = seeded
