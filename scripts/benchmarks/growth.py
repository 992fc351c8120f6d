"""How the time of a curve grows with its trials, examples, clauses and checkpoints."""

from .harness import CURVE, race, ratio, sweep

TRUE_ERROR = """kind = "curve"
target = "x1 & x2"
test = "all"
test_examples = "exact"
model = "none"
m = 20
k = 2
trials = 100
"""


def run() -> None:
    base, *grown = race(
        sweep(CURVE, "trials=50000"),
        sweep(CURVE, "trials=500000"),
        sweep(CURVE, "trials=50000", "n={from=0,to=2000,step=100}"),
        sweep(CURVE, "trials=50000", "m=69"),
    )
    for what, runs in zip(["trials", "n", "clauses (m = 69)"], grown, strict=True):
        ratio(f"curves: ten times the {what}", runs, base)
    every_n, some_n = race(
        sweep(TRUE_ERROR + "sweep = { error = [0.1, 0.01] }"),
        sweep(TRUE_ERROR + "sweep = { n = { from = 0, to = 200, step = 10 } }"),
    )
    ratio("true error at m = 20: an axis error over an axis n", every_n, some_n)
