"""What a second thread gains, and what the journal costs."""

import shlex
import sys

from .harness import CURVE, QUERIES, race, ratio, sweep, table


def run() -> None:
    for name, config, trials in [("curves", CURVE, 200_000), ("Learn-mDNF", QUERIES, 160)]:
        threaded = [sweep(config, f"trials={trials}", threads=n) for n in (1, 2, 2)]
        threaded[-1].append("--no-journal")
        # Two processes with half the trials each share nothing, so they show what the cores allow.
        halves = [shlex.join(sweep(config, f"trials={trials // 2}")) for _ in range(2)]
        processes = ["sh", "-c", "{} & {} && wait $!".format(*halves)]
        one, two, unkept, apart = race(*threaded, processes, rounds=5)
        if table(one) != table(two):
            sys.exit("the threads changed the table")
        ratio(f"{name}, one cell: one thread over two", one, two)
        ratio(f"{name}: one process over two", one, apart)
        ratio(f"{name}: with the journal over without", two, unkept)
