"""Measures the program beside the baselines, and against itself, in one run.

Usage: benchmark.py [SECTION...]
Sections: curves, queries, threads, growth, journal, cells, prediction, data (default: all).
Needs NumPy 2, and an idle machine. `data` needs the files of scripts/fetch-data.

Each time is that of a whole process, figure included. The contestants take turns for several
rounds. A machine's speed drifts, so a ratio is taken within each round, and the median and the
range of those ratios are printed.
"""

import csv
import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = tempfile.TemporaryDirectory()
OUT = Path(SCRATCH.name)

CURVE = """kind = "curve"
target = "x1 & x2"
test_examples = 1024
model = "none"
trials = 100_000
sweep = { m = 32, k = 3, n = { from = 0, to = 200, step = 10 } }
"""
QUERIES = """kind = "queries"
term_size = 4
counterexamples = "maximal"
trials = 1000
sweep = { n = 256, m = 16, p = 0.5, d = 1 }
"""
PREDICTION = """kind = "curve"
target = "x1 & x2"
model = "exact"
trials = 0
sweep = { p = 0.37, n = { from = 0, to = 30 } }
"""

Command = list[str]


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


Rounds = list[Run]


def build() -> str:
    cargo = ["cargo", "build", "--release", "--locked", "-p", "runner", "--message-format=json"]
    lines = subprocess.check_output(cargo, cwd=ROOT, text=True).splitlines()
    return str(next(path for line in lines if (path := json.loads(line).get("executable"))))


PROGRAM = build()


def measure(command: Command) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {command}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, usage.ru_maxrss * unit / 1e6, output)


def race(*commands: Command, rounds: int = 5) -> list[Rounds]:
    """The runs of each command."""
    runs = [[measure(command) for command in commands] for _ in range(rounds)]
    return [list(own) for own in zip(*runs, strict=True)]


def sweep(config: str, *changes: str, threads: int = 1) -> Command:
    with tempfile.NamedTemporaryFile("w", suffix=".toml", dir=OUT, delete=False) as file:
        file.write(config)
    sets = [word for change in changes for word in ("--set", change)]
    return [PROGRAM, file.name, "--json", "--out", str(OUT), "--threads", str(threads), *sets]


def table(runs: Rounds) -> list[dict[str, str]]:
    path = Path(json.loads(runs[0].output)["experiments"][0]["files"][0])
    return list(csv.DictReader(path.read_text().splitlines()))


def baseline(name: str, *arguments: float) -> Command:
    return [sys.executable, str(ROOT / "scripts/baseline" / name), *map(str, arguments)]


def cost(runs: Rounds) -> str:
    seconds, megabytes = median(run.seconds for run in runs), max(run.megabytes for run in runs)
    return f"{seconds:.2f} s, {megabytes:.0f} MB"


def report(work: str, figure: str, *contestants: Rounds) -> None:
    print(f"{work:<50} {figure:>26}   {' against '.join(map(cost, contestants))}", flush=True)


def ratio(work: str, above: Rounds, below: Rounds) -> None:
    ratios = [one.seconds / other.seconds for one, other in zip(above, below, strict=True)]
    report(work, f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})", above, below)


def require_agreement(what: str, ours: float, theirs: float, deviation: float) -> None:
    """Both are means with the standard deviation `deviation`, or a smaller one."""
    if abs(ours - theirs) > 5 * math.sqrt(2) * deviation:
        sys.exit(f"the answers differ on {what}: {ours} against the baseline's {theirs}")


def curves() -> None:
    trials = 20_000
    numpy, ours, biased = race(
        baseline("numpy_curve.py", 32, 3, trials),
        sweep(CURVE, f"trials={trials}"),
        sweep(CURVE, f"trials={trials}", "p=0.37"),
        rounds=3,
    )
    for row, theirs in zip(table(ours), map(float, numpy[0].output.split()), strict=True):
        mean = (float(row["observed"]) + theirs) / 2
        deviation = math.sqrt(mean * (1 - mean) / trials)
        require_agreement(f"n = {row['n']}", float(row["observed"]), theirs, deviation)
    ratio("curves: NumPy over boolearn", numpy, ours)
    ratio("curves: p = 0.37 over p = 0.5", biased, ours)


def queries() -> None:
    trials = 30
    python = baseline("python_queries.py", 256, 16, 4, 0.5, trials)
    theirs, ours = race(python, sweep(QUERIES, f"trials={trials}"), rounds=3)
    # The baseline refutes the first wrong term, not a random one. That spares it some equivalence
    # queries, so only the membership queries, 99% of all, can be compared.
    row = table(ours)[0]
    mean = float(row["membership_queries"])
    deviation = (float(row["membership_queries_high"]) - mean) / 1.96
    require_agreement("membership queries", mean, float(theirs[0].output.split()[0]), deviation)
    ratio("Learn-mDNF: Python over boolearn", theirs, ours)


def threads() -> None:
    for name, config, trials in [("curves", CURVE, 200_000), ("Learn-mDNF", QUERIES, 400)]:
        threaded = [sweep(config, f"trials={trials}", threads=n) for n in (1, 2)]
        # Two processes with half the trials each share nothing, so they show what the cores allow.
        halves = [shlex.join(sweep(config, f"trials={trials // 2}")) for _ in range(2)]
        processes = ["sh", "-c", "{} & {} && wait $!".format(*halves)]
        one, two, apart = race(*threaded, processes, rounds=21)
        if table(one) != table(two):
            sys.exit("the threads changed the table")
        ratio(f"{name}, one cell: one thread over two", one, two)
        ratio(f"{name}: one process over two", one, apart)


def growth() -> None:
    base, *grown = race(
        sweep(CURVE),
        sweep(CURVE, "trials=1000000"),
        sweep(CURVE, "n={from=0,to=2000,step=100}"),
        sweep(CURVE, "m=69"),
        rounds=3,
    )
    for what, run in zip(["trials", "n", "clauses (m = 69)"], grown, strict=True):
        ratio(f"curves: ten times the {what}", run, base)


def journal() -> None:
    for name, config, trials in [("curves", CURVE, 200_000), ("Learn-mDNF", QUERIES, 400)]:
        command = sweep(config, f"trials={trials}", threads=2)
        kept, unkept = race(command, [*command, "--no-journal"], rounds=21)
        ratio(f"{name}: with the journal over without", kept, unkept)


def cells() -> None:
    small = ["m=5", "k=2", "n=[0,5,10]", "trials=100", "model=auto"]
    seeds = [f"sweep.seed={{from=1,to={count}}}" for count in (10**4, 10**5)]
    few, many = race(*(sweep(CURVE, *small, axis, threads=2) for axis in seeds), rounds=3)
    ratio("100,000 cells over 10,000", many, few)


def prediction() -> None:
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
    [run] = race(sweep(PREDICTION, *deep, threads=2))
    widest = max(float(row["predicted_high"]) / float(row["predicted"]) - 1 for row in table(run))
    least = float(table(run)[-1]["predicted"])
    report(f"estimate: k = 3, m = 64, 30 points down to {least:.0e}", f"±{widest:.2%}", run)


def data() -> None:
    trees = sorted((ROOT / "data/fault-trees").glob("*.txt"))
    mushroom = next((ROOT / "data").rglob("agaricus-lepiota.data"), None)
    if not trees or not mushroom:
        print("data: skipped, since scripts/fetch-data has not filled data/")
        return
    for tree in trees:
        expand = [PROGRAM, "expand", "--target-file", str(tree), "-p", "0.01", "--json"]
        report(f"{tree.stem}: its probability", "", *race(expand))
        config = 'kind = "queries"\ntrials = 1\np = 0.5'
        [run] = race(sweep(config, f"target_file={tree}"), rounds=3)
        report(f"{tree.stem}: Learn-mDNF, identified", table(run)[0]["identified"], run)
    [run] = race(sweep(QUERIES, "n=1024", "m=64", "trials=1", "counterexamples=random"))
    report("n = 1024, m = 64: Learn-mDNF, identified", table(run)[0]["identified"], run)
    tenfold = OUT / "tenfold.data"
    tenfold.write_text(mushroom.read_text() * 10)
    flags = "--label 1 --positive p --header false --missing value --one-hot -k 3".split()
    once, ten = race(*([PROGRAM, "fit", str(path), *flags] for path in (mushroom, tenfold)))
    ratio("fit, mushroom at k = 3: ten times the rows", ten, once)


SECTIONS: dict[str, Callable[[], None]] = {
    section.__name__: section
    for section in (curves, queries, threads, growth, journal, cells, prediction, data)
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= SECTIONS.keys():
        sys.exit(__doc__)
    with SCRATCH:
        for name in sys.argv[1:] or SECTIONS:
            SECTIONS[name]()
