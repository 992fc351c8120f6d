"""What a user would write instead: Learn-mDNF at d = 1 with maximal counterexamples, in Python.

Usage: python_queries.py N M TERM_SIZE P TRIALS
Prints the mean numbers of membership and equivalence queries. A vector is the bits of an int.
"""

import random
import sys
from collections.abc import Iterable

n, m, term_size = map(int, sys.argv[1:4])
p, trials = float(sys.argv[4]), int(sys.argv[5])
rng = random.Random(1)
BITS = [1 << i for i in range(n)]


def accepts(terms: Iterable[int], v: int) -> bool:
    return any(w & v == w for w in terms)


def climb(v: int, terms: list[int]) -> int:
    """Sets bits of v in random order, as long as none of the terms accepts it."""
    for bit in rng.sample(BITS, n):
        if not accepts(terms, v | bit):
            v |= bit
    return v


def counterexample(target: list[int], h: dict[int, None]) -> int | None:
    for w in h:
        if not accepts(target, w):
            return climb(w, target)
    missing = [w for w in target if w not in h]
    return climb(rng.choice(missing), [w for w in target if w in h] + list(h)) if missing else None


def trial() -> tuple[int, int]:
    target = list({sum(rng.sample(BITS, term_size)) for _ in range(m)})
    answers: dict[int, bool | None] = {}
    h: dict[int, None] = {}
    rounds = 1
    while (v := counterexample(target, h)) is not None:
        rounds += 1
        if accepts(h, v):
            h = {w: None for w in h if w & v != w}
            continue
        while True:
            for y in (v ^ bit for bit in BITS if v & bit):
                if y not in answers:
                    answers[y] = None if rng.random() < p else accepts(target, y)
                if answers[y] is None:
                    h[y] = None
                elif answers[y]:
                    v = y
                    break
            else:
                break
        h[v] = None
    return len(answers), rounds


print(*(sum(column) / trials for column in zip(*(trial() for _ in range(trials)), strict=True)))
