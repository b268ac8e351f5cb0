"""Lays results out as the Markdown tables of ``docs/performance.md``."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from catalog import SIZES

PEER_LABELS = {"phaser": "Phaser", "pixi": "PixiJS"}


@dataclass
class Result:
    """One row: a scene at one size."""

    title: str
    n: int
    rounds: Sequence[Mapping[str, float]]
    """For each round, each contestant's milliseconds. This checkout is ``bee``."""
    targets: Mapping[str, float]
    plain: str = ""
    setup_ms: Mapping[str, float] = field(default_factory=dict)

    def ms(self, name: str) -> float:
        return median(each[name] for each in self.rounds)

    def ratio(self, name: str) -> float:
        """Ours over theirs. It is taken within each round, where the machine's drift cancels."""
        return median(each["bee"] / each[name] for each in self.rounds)

    def spread(self, name: str) -> str:
        """The ratio, with the least and the most of any round."""
        ratios = [each["bee"] / each[name] for each in self.rounds]
        return f"{_number(self.ratio(name))} ({_number(min(ratios))}–{_number(max(ratios))})"


def line(cells: Iterable[str]) -> str:
    """One line of a Markdown table."""
    return f"| {' | '.join(cells)} |"


def heading(columns: Sequence[str]) -> str:
    """The first two lines of a Markdown table."""
    return f"{line(columns)}\n|{'---|' * len(columns)}"


def verdict(ratio: float, target: float, rival: str) -> str:
    """The cell that says whether a target is met."""
    return f"≤ {target}× {rival}: {'met' if ratio <= target else '**missed**'}"


@dataclass
class Table:
    """Which columns there are."""

    rivals: Mapping[str, str]
    """The label of each contestant that we are compared with."""
    targets: bool = True
    loading: bool = False

    def heading(self) -> str:
        columns = ["Scene", *["Plain case"] * ("plain" in self.rivals), "N", "bee_web ms"]
        columns += [f"{label} ms" for label in self.rivals.values()]
        columns += [f"× {label}" for label in self.rivals.values()]
        columns += ["Target"] * self.targets + ["Loading, × Phaser"] * self.loading
        return heading(columns)

    def row(self, result: Result) -> str:
        ran = result.rounds[0]
        cells = [result.title, *[result.plain] * ("plain" in self.rivals)]
        cells += [f"{result.n:,}" if result.n else "", _number(result.ms("bee"))]
        cells += [_number(result.ms(name)) if name in ran else "" for name in self.rivals]
        cells += [result.spread(name) if name in ran else "" for name in self.rivals]
        if self.targets:
            verdicts = (
                verdict(result.ratio(name), target, self.rivals[name])
                for name, target in result.targets.items()
                if name in ran
            )
            cells.append("; ".join(verdicts))
        if self.loading:
            setup = result.setup_ms
            cells.append(_number(setup["bee"] / setup["phaser"]) if "phaser" in setup else "")
        return line(cells)


@dataclass
class SizesTable:
    """A row for each scene, with its ratio to the first rival at each size."""

    rivals: Mapping[str, str]

    def heading(self) -> str:
        first, *others = self.rivals.values()
        columns = ["Scene", *["Plain case"] * ("plain" in self.rivals), "Usual N", "ms, by size"]
        columns += [f"× {first}, {size}" for size in SIZES]
        return heading([*columns, *(f"× {label}, by size" for label in others), "Target"])

    def row(self, results: Mapping[str, Result]) -> str:
        """``results`` are by the name of their size."""
        usual, (first, *others) = results["usual"], self.rivals
        ran = usual.rounds[0]
        cells = [usual.title, *[usual.plain] * ("plain" in self.rivals)]
        times = ", ".join(_number(each.ms("bee")) for each in results.values())
        cells += [f"{usual.n:,}" if usual.n else "", times]
        cells += [results[s].spread(first) if first in ran and s in results else "" for s in SIZES]
        cells += [
            ", ".join(_number(each.ratio(name)) for each in results.values() if name in ran)
            for name in others
        ]
        verdicts = []
        for name, target in usual.targets.items():
            if name in ran:
                judged = [size for size in results if size != "small"]  # That has no target.
                met = [size for size in judged if results[size].ratio(name) <= target]
                missed = [size for size in judged if size not in met]
                outcome = "met" if not missed else "**missed**"
                outcome += f" at {missed[0]}" if met and missed else ""
                verdicts.append(f"≤ {target}× {self.rivals[name]}: {outcome}")
        return line([*cells, "; ".join(verdicts)])


def _number(value: float) -> str:
    return f"{value:.{3 if value < 0.1 else 2 if value < 10 else 1}f}"
