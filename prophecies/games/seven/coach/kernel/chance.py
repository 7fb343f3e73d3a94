"""Random numbers without a state, so that no result depends on which thread drew first."""

import numpy as np

from prophecies.games.seven.coach.kernel.arrays import Doubles
from prophecies.games.seven.coach.kernel.jit import inlined, unforeseen


@inlined
def noise(seed: int, index: int) -> int:
    """Return the 64 random bits at an index of a seed's SplitMix64 stream."""
    bits = np.uint64(seed) + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits ^ (bits >> np.uint64(31))))


@inlined
def fraction(bits: int) -> float:
    """Turn random bits into a number from 0 up to, but not including, 1."""
    return (bits & (2**53 - 1)) * 2.0**-53


@inlined
def below(bits: int, limit: int) -> int:
    """Turn random bits into a whole number below a small limit."""
    return (bits & 0xFFFFFFFF) * limit >> 32


@inlined
def pick(shares: Doubles, size: int, bits: int) -> int:
    """Draw an index by shares that add up to 1."""
    rest, index, option = fraction(bits), 0, 0
    while option < size - 1:
        rest -= shares[option]
        index, option = index + (rest >= 0), unforeseen(option + 1)
    return index
