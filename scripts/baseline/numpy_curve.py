"""What a user would write instead: Valiant's learner for x1 & x2 at p = 1/2, in bit-packed NumPy.

Usage: numpy_curve.py M K TRIALS
Prints the mean error on 1,024 test examples at n = 0, 10, ..., 200. Needs NumPy 2.
"""

import sys
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

m, k, trials = map(int, sys.argv[1:])
checkpoints = np.arange(0, 201, 10)
rng = np.random.default_rng(1)
# Clauses with x1 or x2 never err. A short clause repeats its last feature.
clauses = np.array(
    [c + c[-1:] * (k - size) for size in range(1, k + 1) for c in combinations(range(m - 2), size)]
)


def falsified(words: int) -> NDArray[np.uint64]:
    """For each clause, which of 64 * words fresh examples falsify it."""
    zeros = rng.integers(0, 2**64, (m - 2, words), dtype=np.uint64)
    out: NDArray[np.uint64] = zeros[clauses[:, 0]]
    for column in clauses.T[1:]:
        out &= zeros[column]
    return out


total = np.zeros(len(checkpoints))
for _ in range(trials):
    train, test = falsified(4), falsified(16)
    word = (train != 0).argmax(1)
    first = train[np.arange(len(train)), word]
    death = np.where(first != 0, word * 64 + np.bitwise_count((first & -first) - np.uint64(1)), 256)
    for i, n in enumerate(checkpoints):
        total[i] += np.bitwise_count(np.bitwise_or.reduce(test[death >= n], 0)).sum() / 1024
print(*(total / trials))
