"""The two kinds of table: targets with their verdicts, and timings length by length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from .results import Results
from .series import Comparison, Series

KEY_TYPES = ("i32", "u32", "f32", "i64", "u64", "f64")
NARROW_TYPES = KEY_TYPES[:3]


@dataclass(frozen=True)
class Figure:
    text: str
    met: bool


# Gives the figure for one key type, or None where it was not measured.
Measure = Callable[[Results, str], Figure | None]


@dataclass(frozen=True)
class Target:
    work: str
    beside: str
    target: str
    measure: Measure
    judged_on: Sequence[str] = NARROW_TYPES


def speedup(*comparisons: Comparison, least: float, mean: float = 0) -> Measure:
    """The geometric mean of the ratios and the least of them, each against its target."""

    def measure(results: Results, key_type: str) -> Figure | None:
        ratios: list[float] = []
        for comparison in comparisons:
            some = comparison.ratios(results, key_type)
            if some is None:
                return None
            ratios += some
        found_mean, found_least = geometric_mean(ratios), min(ratios)
        return Figure(f"{found_mean:.2f} ({found_least:.2f})", found_mean >= mean and found_least >= least)

    return measure


def markdown(title: str, rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in ruled]
    return "\n".join([title, "", *lines, ""])


def verdict(figures: dict[str, Figure]) -> str:
    met = [key_type for key_type, figure in figures.items() if figure.met]
    if not figures:
        return "unmeasured"
    if len(met) == len(figures):
        return "yes"
    return "only " + ", ".join(met) if met else "no"


@dataclass(frozen=True)
class TargetTable:
    title: str
    targets: Sequence[Target]

    def render(self, results: Results) -> str:
        measured = [
            {key_type: figure for key_type in KEY_TYPES if (figure := target.measure(results, key_type))}
            for target in self.targets
        ]
        columns = [key_type for key_type in KEY_TYPES if any(key_type in figures for figures in measured)]
        rows = [["Work", "Beside", "Target", "Met", *columns]]
        for target, figures in zip(self.targets, measured, strict=True):
            judged = {key_type: figures[key_type] for key_type in target.judged_on if key_type in figures}
            cells = [figures[key_type].text if key_type in figures else "" for key_type in columns]
            rows.append([target.work, target.beside, target.target, verdict(judged), *cells])
        return markdown(self.title, rows)


def length_label(length: int) -> str:
    return f"2^{length.bit_length() - 1}" if length > 4096 and length.bit_count() == 1 else f"{length:,}"


@dataclass(frozen=True)
class TimingTable:
    title: str
    lengths: Sequence[int]
    columns: dict[str, tuple[Series, str]]  # by heading: whose times, on which key type

    def render(self, results: Results) -> str:
        """Empty if none of it ran."""
        rates = [
            [series.rate(results, key_type, length) for series, key_type in self.columns.values()]
            for length in self.lengths
        ]
        rows = [
            [length_label(length), *(f"{1e9 / rate:#.3g}" if rate else "" for rate in row)]
            for length, row in zip(self.lengths, rates, strict=True)
            if any(row)
        ]
        return markdown(f"{self.title}, ns a key", [["Length", *self.columns], *rows]) if rows else ""
