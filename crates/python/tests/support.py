"""What several tests use."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boolearn import Oracle

ROOT = Path(__file__).parents[3]
# The program that the package must agree with. `.ci/python` names the one that Cargo built.
PROGRAM = (
    [os.environ["BOOLEARN"]] if "BOOLEARN" in os.environ else [sys.executable, "-m", "boolearn"]
)

Bits = NDArray[np.int64]

CURVE: dict[str, Any] = {
    "kind": "curve",
    "target": "(a | b) & c",
    "m": 6,
    "k": 2,
    "train": "all",
    "test": "all",
    "trials": 4,
    "test_examples": 100,
    "learner": "mine",
    "sweep": {"n": [0, 1, 20]},
}
QUERIES: dict[str, Any] = {
    "kind": "queries",
    "n": 10,
    "m": 3,
    "term_size": 3,
    "p": 0.3,
    "trials": 5,
    "learner": "mine",
}


def command(*args: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*PROGRAM, *map(str, args)], capture_output=True, encoding="utf-8")


def files(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def descend(oracle: Oracle, rng: np.random.Generator) -> list[frozenset[int]]:
    """Drops variables from a counterexample while the teacher says yes, unless that has misled."""
    terms: list[frozenset[int]] = []
    negatives: list[frozenset[int]] = []
    while (vector := oracle.equivalence(terms)) is not None:
        if any(term <= vector for term in terms):
            negatives.append(vector)
            terms = [term for term in terms if not term <= vector]
            continue
        for variable in rng.permutation(sorted(vector)).tolist():
            lower = vector - {variable}
            if not any(lower <= negative for negative in negatives) and oracle.membership(lower):
                vector = lower
        terms.append(vector)
    return terms
