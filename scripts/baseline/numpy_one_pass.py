"""Valiant's learner of 3-CNF for x1 & x2 at p = 1/2, in the fastest NumPy that we know.

Usage: numpy_one_pass.py M TRIALS
Prints the mean error on 1,024 positive test examples at n = 0, 10, ..., 200. Needs NumPy 2.

Like boolearn, it packs 64 examples into a word and visits each clause once.
"""

import sys
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

STEP, LAST = 10, 200
m, trials = map(int, sys.argv[1:])
rng = np.random.default_rng(1)
# Clauses with x1 or x2 never err. A short clause repeats its last feature.
clauses = [c + c[-1:] * (3 - size) for size in (1, 2, 3) for c in combinations(range(m - 2), size)]
a, b, c = np.array(clauses).T.copy()


def last_checkpoints() -> NDArray[np.uint8]:
    """For each clause, the last checkpoint at which it survives fresh training examples."""
    zeros = rng.integers(0, 2**64, (4, m - 2), dtype=np.uint64)
    early = zeros[0][a] & zeros[0][b] & zeros[0][c]
    death: NDArray[np.uint8] = np.bitwise_count((early & -early) - np.uint64(1))
    for j in np.flatnonzero(early == 0):
        late = sum(
            int(zeros[w, a[j]] & zeros[w, b[j]] & zeros[w, c[j]]) << 64 * w for w in (1, 2, 3)
        )
        death[j] = min(LAST, (late & -late).bit_length() - 1) if late else LAST
    death //= STEP
    return death


total = np.zeros(LAST // STEP + 1)
for _ in range(trials):
    last = last_checkpoints()
    test = rng.integers(0, 2**64, (m - 2, 16), dtype=np.uint64)
    wrong = np.zeros(16, np.uint64)
    for checkpoint in range(last.max(), -1, -1):
        dying = np.flatnonzero(last == checkpoint)
        if len(dying):
            rejected = test.take(a[dying], 0) & test.take(b[dying], 0) & test.take(c[dying], 0)
            wrong |= np.bitwise_or.reduce(rejected, 0)
        total[checkpoint] += np.bitwise_count(wrong).sum() / 1024
print(*(total / trials))
