"""From trials to a probability with its interval."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from prophecies.core.errors import PropheciesError, quoted
from prophecies.kit.parts import Rows
from prophecies.lab.intervals import wilson

if TYPE_CHECKING:
    import altair
    import pandas

_POINTS = 120  # on a chart's line


def _hits(outcomes: Iterable[Any]) -> list[int]:
    """Return the number of successes after each trial."""
    trials = list(outcomes)
    for trial in trials:
        if not isinstance(trial, Hashable) or trial not in {True, False}:
            raise PropheciesError(f"Each outcome is True or False, not {quoted(trial)}.")
    if not trials:
        raise PropheciesError("There are no outcomes to estimate from.")
    return list(accumulate(map(int, trials)))


def _rows(hits: list[int], sizes: Iterable[int]) -> Rows:
    rows = []
    for trials in sorted(set(sizes)):
        share = hits[trials - 1] / trials
        low, high = wilson(share, trials)
        rows.append(
            {
                "trials": trials,
                "hits": hits[trials - 1],
                "estimate": share,
                "low": low,
                "high": high,
            }
        )
    return rows


def _tens(trials: int) -> list[int]:
    return [*(10**power for power in range(1, len(str(trials)))), trials]


def estimate(outcomes: Iterable[Any]) -> "pandas.DataFrame":
    """Return the share that is True with its 95% interval, after 10, 100, … and all trials.

    >>> lab.estimate([True, False] * 50).estimate.tolist()
    [0.5, 0.5]
    """
    import pandas

    hits = _hits(outcomes)
    return pandas.DataFrame(_rows(hits, _tens(len(hits))))


def estimate_chart(outcomes: Iterable[Any], exact: float | None = None) -> "altair.LayerChart":
    """Chart the estimate and its error band as the trials add up.

    >>> red_first = [deal.future[0] == "R" for deal in lab.deals(500)]
    >>> chart = lab.estimate_chart(red_first, exact=1 / 4)
    """
    from prophecies.lab import charts

    hits = _hits(outcomes)
    first, marked = 10 if len(hits) > 10 else 1, _tens(len(hits))
    sizes = [round(first * (len(hits) / first) ** (n / _POINTS)) for n in range(_POINTS)]
    exact = None if exact is None else float(exact)
    return charts.running_estimate(_rows(hits, sizes + marked), _rows(hits, marked), exact)


def share_chart(groups: Mapping[str, Iterable[Any]], title: str = "") -> "altair.LayerChart":
    """Chart how often each value occurs, with the groups side by side.

    >>> chart = lab.share_chart({"easy": lab.simulate(["easy"] * 4, 10).tricks}, "Tricks")
    """
    import numpy

    from prophecies.lab import charts

    def plain(value: Any) -> Any:
        return value.item() if isinstance(value, numpy.generic) else value

    counts = {str(name): Counter(map(plain, values)) for name, values in groups.items()}
    rows = [
        {"group": name, "value": value, "share": times / count.total()}
        for name, count in counts.items()
        for value, times in count.items()
    ]
    return charts.shares(rows, title, list(counts))
