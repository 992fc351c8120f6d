"""The largest cases of each method of prediction."""

from .harness import race, report, sweep, table

PREDICTION = """kind = "curve"
target = "x1 & x2"
model = "exact"
trials = 0
sweep = { p = 0.37, n = { from = 0, to = 30 } }
"""


def run() -> None:
    unequal = ",".join(f"x{j}=0.{23 + 7 * j}" for j in range(1, 10))
    cases = {
        "exact: k = 2, m = 11": ["k=2", "m=11"],
        "exact: k = 2, m = 12": ["k=2", "m=12"],
        "exact: k = 2, m = 9, every p different": ["k=2", "m=9", f"feature_p={{{unequal}}}"],
        "exact: k = 1, m = 1000": ["k=1", "m=1000"],
        "exact: k = m = 20": ["k=20", "m=20"],
    }
    for work, changes in cases.items():
        report(work, "", *race(sweep(PREDICTION, *changes, threads=2)))
    deep = ["model=estimate", "k=3", "m=64", "p=0.5", "n={from=20,to=310,step=10}"]
    [runs] = race(sweep(PREDICTION, *deep, threads=2))
    widest = max(float(row["predicted_high"]) / float(row["predicted"]) - 1 for row in table(runs))
    least = float(table(runs)[-1]["predicted"])
    report(f"estimate: k = 3, m = 64, 30 points down to {least:.0e}", f"±{widest:.2%}", runs)
