"""Running sums, and the 95% intervals that come of them."""

from collections import defaultdict
from collections.abc import Mapping
from math import inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_MOST_PLACES = 4
_ROUNDING = 1e-6


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def say(self, percent: bool) -> str:
        form = ".1%" if percent else ".2f"
        return f"{self.value:{form}} ({self.low:{form}} to {self.high:{form}})"

    def say_change(self, percent: bool) -> str:
        scale, places = (100, 1) if percent else (1, 2)
        if self.low * self.high > 0:  # an interval that leaves out zero must be seen to
            nearest = scale * min(abs(self.low), abs(self.high))
            places = next(
                (n for n in range(places, _MOST_PLACES) if round(nearest, n)), _MOST_PLACES
            )
        value, low, high = (f"{scale * each:+z.{places}f}" for each in self)
        return f"{value}{' points' if percent else ''} ({low} to {high})"


def _wilson(p: float, n: float) -> Estimate:
    scale = 1 + _Z**2 / n
    centre = (p + _Z**2 / (2 * n)) / scale
    half = _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n)) / scale
    return Estimate(p, min(p, max(0.0, centre - half)), max(p, min(1.0, centre + half)))


class Sums:
    """Running sums of each figure and of its square, which give means and intervals."""

    def __init__(self) -> None:
        self.count = 0
        self._sums: dict[str, float] = defaultdict(float)
        self._squares: dict[str, float] = defaultdict(float)

    def add(self, trial: Mapping[str, float]) -> None:
        self.count += 1
        self.note(trial)

    def note(self, trial: Mapping[str, float]) -> None:
        """Add figures without counting another trial."""
        sums, squares = self._sums, self._squares
        for key, value in trial.items():
            if value:
                sums[key] += value
                squares[key] += value * value

    def merge(self, other: "Sums") -> None:
        self.count += other.count
        self.include(other)

    def include(self, other: "Sums") -> None:
        """Add other figures of these same trials."""
        for key, value in other._sums.items():
            self._sums[key] += value
            self._squares[key] += other._squares[key]

    def rate(self, key: str, among: str = "") -> Estimate:
        """Wilson's interval, which holds up near 0 and 1. `among` is a key that counts a sample."""
        n = self._sums[among] if among else self.count
        return _wilson(self._sums[key] / n, n)

    def mean(self, key: str, among: str = "") -> Estimate:
        mean = self._signed_mean(key, self._sums[among] if among else self.count)
        return mean._replace(low=max(0.0, mean.low))

    def _signed_mean(self, key: str, n: float) -> Estimate:
        mean = self._sums[key] / n
        half = _Z * sqrt(max(0.0, self._squares[key] / n - mean**2) / max(1, n - 1))
        return Estimate(mean, mean - half, mean + half)

    def difference(self, key: str, of_rates: bool) -> Estimate:
        """Return the mean difference of paired trials. Rates get Agresti and Min's interval."""
        plain = self._signed_mean(key, self.count)
        if not of_rates:
            return plain
        n, net, differing = self.count + 2, self._sums[key], self._squares[key] + 1
        half = _Z * sqrt(differing - net**2 / n) / n
        low, high = max(-1.0, net / n - half), min(1.0, net / n + half)
        return Estimate(plain.value, min(plain.value, low), max(plain.value, high))

    def ratio(self, key: str, per: str, most: float = inf) -> Estimate:
        """One sum over another, such as deaths for each conflict when campaigns differ in length.

        Each trial must also have given their product, as `KEY times PER`.
        """
        n, whole = self.count, self._sums[per]
        ratio, product = self._sums[key] / whole, self._sums[f"{key} times {per}"]
        spread = self._squares[key] - 2 * ratio * product + ratio**2 * self._squares[per]
        if most == 1 and spread < _ROUNDING:  # no spread is not the same as certainty
            return _wilson(ratio, n)
        half = _Z * sqrt(max(0.0, spread) * n / max(1, n - 1)) / whole
        return Estimate(ratio, max(0.0, ratio - half), min(most, ratio + half))

    def total(self, key: str) -> float:
        return self._sums.get(key, 0)

    def has(self, key: str) -> bool:
        return bool(self._sums.get(key))
