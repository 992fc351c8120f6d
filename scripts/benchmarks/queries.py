"""Learn-mDNF against plain Python."""

from .harness import QUERIES, baseline, race, ratio, require_agreement, sweep, table

TRIALS = 8


def run() -> None:
    python = baseline("python_queries.py", 256, 16, 4, 0.5, TRIALS)
    theirs, ours = race(python, sweep(QUERIES, f"trials={TRIALS}"))
    # The baseline refutes the first wrong term, not a random one. That spares it some equivalence
    # queries, so only the membership queries, 99% of all, can be compared.
    row = table(ours)[0]
    mean = float(row["membership_queries"])
    deviation = (float(row["membership_queries_high"]) - mean) / 1.96
    require_agreement("membership queries", mean, float(theirs[0].output.split()[0]), deviation)
    ratio("Learn-mDNF: Python over boolearn", theirs, ours)
