"""The largest cases of each method of prediction."""

from .harness import Rounds, race, report, sweep, table

PREDICTION = """kind = "curve"
target = "x1 & x2"
model = "exact"
trials = 0
sweep = { p = 0.37, n = { from = 0, to = 30 } }
"""
NOISY = """kind = "curve"
target = "(x1 | x2) & (x3 | x4)"
label_noise = 0.1
attribute_noise = 0.02
train = "all"
test = "all"
trials = 0
"""
CURVE = "sweep.n={from=0,to=300,step=10}"


def unequal(features: int) -> str:
    """A setting that gives each feature a chance of its own."""
    chances = (f"x{j}=0.{(23 + 7 * j) % 100:02}" for j in range(1, features + 1))
    return f"feature_p={{{','.join(chances)}}}"


def conjunction(features: int) -> str:
    return " & ".join(f"x{j}" for j in range(1, features + 1))


def predict(config: str, *changes: str) -> Rounds:
    [runs] = race(sweep(config, *changes, threads=2))
    return runs


def method(runs: Rounds) -> str:
    """The method that was used, and its widest interval as a share of the value."""
    rows = table(runs)
    if rows[0]["method"] != "estimate" or "predicted" not in rows[0]:
        return rows[0]["method"]
    widest = max(float(row["predicted_high"]) / float(row["predicted"]) - 1 for row in rows)
    return f"estimate, ±{widest:.2%}"


def without_noise() -> None:
    cases = {
        "k = 2, m = 11": ["k=2", "m=11"],
        "k = 2, m = 12": ["k=2", "m=12"],
        "k = 2, m = 9, every p different": ["k=2", "m=9", unequal(9)],
        "k = 1, m = 1000": ["k=1", "m=1000"],
        "k = m = 20": ["k=20", "m=20"],
        "k = 3, m = 64, n to 310": [
            *("model=estimate", "k=3", "m=64", "p=0.5"),
            "n={from=20,to=310,step=10}",
        ],
    }
    for work, changes in cases.items():
        runs = predict(PREDICTION, *changes)
        report(work, method(runs), runs)


def under_noise() -> None:
    twelve = "(x1 | x2 | x3) & (x4 | !x5 | x6) & (x7 | x8 | x9) & (x10 | x11 | x12)"
    nearest = "learner=nearest-neighbour"
    cases = {
        "k = 2, m = 7, every p different": [CURVE, "k=2", "m=7", unequal(7)],
        "the same with negations": [CURVE, "k=2", "m=7", unequal(7), "negations=true"],
        "k = 1, 200 features in the target": [
            *(CURVE, "k=1", "m=200", "p=0.99"),
            f"target={conjunction(200)}",
        ],
        "k = 1, 100 of 200, with negations": [
            *(CURVE, "k=1", "m=200", "p=0.99", "negations=true"),
            f"target={conjunction(100)}",
        ],
        "k = 2, m = 64": [CURVE, "k=2", "m=64"],
        "the same, an error out of reach": ["error=0.01", "k=2", "m=64"],
        "neighbour, 12 features, every p different": [
            *(CURVE, nearest, "m=12", unequal(12)),
            f"target={twelve}",
        ],
        "neighbour, 1000 irrelevant features": [CURVE, nearest, "m=1004"],
    }
    for work, changes in cases.items():
        runs = predict(NOISY, *changes)
        report(f"noise: {work}", method(runs), runs)


def run() -> None:
    without_noise()
    under_noise()
