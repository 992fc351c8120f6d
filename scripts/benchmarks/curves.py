"""The standard curve job against NumPy, with AVX-512 and without."""

import sys

from .harness import CURVE, baseline, race, ratio, require_same_curve, sweep, table

TRIALS = 20_000
# By default glibc hands NumPy's large temporaries back to the system, and fetches them again.
KEEP_MEMORY = ["env", "MALLOC_TRIM_THRESHOLD_=100000000", "MALLOC_MMAP_THRESHOLD_=100000000"]


def run() -> None:
    numpy, tuned, without, best, biased = race(
        baseline("numpy_one_pass.py", 32, TRIALS),
        [*KEEP_MEMORY, *baseline("numpy_one_pass.py", 32, TRIALS)],
        ["env", "BOOLEARN_NO_AVX512=1", *sweep(CURVE, f"trials={TRIALS}")],
        sweep(CURVE, f"trials={TRIALS}"),
        sweep(CURVE, f"trials={TRIALS}", "p=0.37"),
        rounds=5,
    )
    require_same_curve(best, numpy, TRIALS)
    if table(without) != table(best):
        sys.exit("AVX-512 changed the table")
    ratio("curves: NumPy over boolearn without AVX-512", numpy, without)
    ratio("curves: the same, with NumPy's malloc tuned", tuned, without)
    ratio("curves: NumPy over boolearn", numpy, best)
    ratio("curves: p = 0.37 over p = 0.5", biased, best)
