"""How sure a measurement is. Every interval and test is at the 95% level."""

from collections.abc import Mapping
from math import erfc, log1p, sqrt
from typing import TypeVar

K = TypeVar("K")
Z = 1.959964
LEVEL = 0.05
FEWEST_DEALS = 5  # below which their spread says nothing


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Return Wilson's interval, which unlike share ± error also holds near 0 and 1."""
    weight = Z * Z / trials
    middle = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * max(share * (1 - share), 0) + weight * weight / 4) / (1 + weight)
    return max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0)


def variance_of_mean(total: float, squares: float, count: int) -> float:
    return max(squares - total * total / count, 0.0) / (count - 1) / count


def p_value(total: float, squares: float, count: int) -> float:
    """Test whether differences average 0, by Student's t with Wallace's approximation.

    One difference of 1 is added to the spread, so that a few equal ones prove nothing.
    """
    if count < FEWEST_DEALS:
        return 1.0
    t_squared = (total / count) ** 2 / variance_of_mean(total, squares + 1, count)
    free = count - 1
    z = sqrt(free * log1p(t_squared / free)) * (8 * free + 1) / (8 * free + 3)
    return erfc(z / sqrt(2))


def significant(p_values: Mapping[K, float]) -> set[K]:
    """Return the tests that pass by Benjamini and Hochberg: among 435 pairs, some are flukes."""
    ordered = sorted(p_values.values())
    passing = [p for rank, p in enumerate(ordered, 1) if p <= LEVEL * rank / len(ordered)]
    return {key for key, p in p_values.items() if passing and p <= passing[-1]}
