"""Learn-mDNF against plain Python, and the time of a trial under a teacher who lies."""

from statistics import median

from .harness import QUERIES, baseline, race, ratio, report, require_agreement, sweep, table

TRIALS = 8


def run() -> None:
    against_python()
    through_lies()


def against_python() -> None:
    python = baseline("python_queries.py", 256, 16, 4, 0.5, TRIALS)
    theirs, ours = race(python, sweep(QUERIES, f"trials={TRIALS}"))
    # The baseline refutes the first wrong term, not a random one. That spares it some equivalence
    # queries, so only the membership queries, 99% of all, can be compared.
    row = table(ours)[0]
    mean = float(row["membership_queries"])
    deviation = (float(row["membership_queries_high"]) - mean) / 1.96
    require_agreement("membership queries", mean, float(theirs[0].output.split()[0]), deviation)
    ratio("Learn-mDNF: Python over boolearn", theirs, ours)


def through_lies() -> None:
    changes = ["learner=robust", "teacher=two-sided", "p=0.35", f"trials={TRIALS}"]
    (runs,) = race(sweep(QUERIES, *changes))
    if float(table(runs)[0]["identified"]) < 1:
        raise SystemExit("robust did not identify every target")
    seconds = median(run.seconds for run in runs) / TRIALS
    report("robust, with 35% of answers wrong", f"{1000 * seconds:.0f} ms a trial", runs)
