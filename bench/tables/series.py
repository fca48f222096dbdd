"""One contender's benchmarks over all lengths, and ratios between contenders."""

from collections.abc import Iterable
from dataclasses import dataclass

from .results import Results


@dataclass(frozen=True)
class Series:
    work: str  # such as "cpu/sort_rows"
    contender: str = "hopsort"
    threads: int | None = None

    def rate(self, results: Results, key_type: str, length: int) -> float | None:
        suffix = f"/threads:{self.threads}" if self.threads else ""
        return results.rate(f"{self.work}/{self.contender}/{key_type}/{length}{suffix}")


@dataclass(frozen=True)
class Comparison:
    subject: Series
    peers: tuple[Series, ...]
    lengths: tuple[int, ...]

    def ratios(self, results: Results, key_type: str) -> list[float] | None:
        """How many times as fast as the fastest peer, at each length; None unless everything ran."""
        ratios = []
        for length in self.lengths:
            rates = [series.rate(results, key_type, length) for series in (self.subject, *self.peers)]
            measured = [rate for rate in rates if rate is not None]
            if len(measured) < len(rates):
                return None
            ratios.append(measured[0] / max(measured[1:]))
        return ratios


def beside(work: str, peers: Iterable[str], lengths: Iterable[int], threads: int | None = None) -> Comparison:
    series = tuple(Series(work, peer, threads) for peer in peers)
    return Comparison(Series(work, threads=threads), series, tuple(lengths))
