"""Turns results into means with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

from stolik.arena.contests import Stopwatch

_Z = NormalDist().inv_cdf(0.975)
#: Below this many games the normal approximation would promise too much.
_ENOUGH = 20


def mean(values: Sequence[float], *, unit: str = "") -> str:
    if len(values) < _ENOUGH:
        return f"{fmean(values):.2f}{unit} (too few games for an interval)"
    return f"{fmean(values):.2f}{unit} ± {_Z * stdev(values) / sqrt(len(values)):.2f}"


def share(count: int, total: int) -> str:
    """With Wilson's interval, which holds near 0% and 100% too."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return (
        f"{count} ({count / total:.1%}, from {abs(middle - margin):.1%} to {middle + margin:.1%})"
    )


def cost(stopwatches: Sequence[Stopwatch]) -> str:
    moves = sum(stopwatch.moves for stopwatch in stopwatches)
    if not moves:
        return "no move was made"
    average = sum(stopwatch.total for stopwatch in stopwatches) / moves
    longest = max(stopwatch.longest for stopwatch in stopwatches)
    return f"{average * 1000:.2f} ms on average, {longest * 1000:.0f} ms at most"
