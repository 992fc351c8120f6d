"""The peak memory of sweeps with many rows, and with many cells."""

import sys

from .harness import CURVE, Rounds, race, ratio, report, results, sweep

SMALL = ["m=5", "k=2", "model=auto"]


def measure(cells: int, points: int, trials: int, goal: str) -> Rounds:
    axes = [f"n={{from=1,to={points}}}", f"sweep.seed={{from=1,to={cells}}}"]
    [runs] = race(sweep(CURVE, *SMALL, f"trials={trials}", *axes, threads=2), rounds=1)
    with results(runs).open() as lines:
        rows = sum(1 for _ in lines) - 1
    if rows != cells * points:
        sys.exit(f"{cells} cells of {points} points gave {rows} rows")
    results(runs).unlink()
    report(f"{rows:,} rows in {cells:,} cells", goal, runs)
    return runs


def run() -> None:
    measure(1000, 1000, 10, "goal: 400 MB")
    measure(5000, 1000, 10, "goal: 2000 MB")
    few = measure(10_000, 3, 100, "")
    many = measure(100_000, 3, 100, "goal: 200 MB")
    ratio("100,000 cells over 10,000", many, few)
