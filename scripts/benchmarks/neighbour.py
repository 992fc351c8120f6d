"""The nearest neighbour against scikit-learn's."""

from .harness import CURVE, baseline, race, ratio, require_same_curve, sweep

TRIALS = 300


def run() -> None:
    changes = ["learner=nearest-neighbour", "n={from=10,to=200,step=10}", f"trials={TRIALS}"]
    theirs, ours = race(baseline("sklearn_neighbour.py", 32, TRIALS), sweep(CURVE, *changes))
    require_same_curve(ours, theirs, TRIALS)
    ratio("nearest neighbour: scikit-learn over boolearn", theirs, ours)
