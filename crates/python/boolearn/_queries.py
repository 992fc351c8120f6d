"""Learners from queries."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from reprlib import repr as brief
from typing import TYPE_CHECKING, TypeAlias

from boolearn import _native
from boolearn._error import Error
from boolearn._native import Oracle
from boolearn._work import finish

if TYPE_CHECKING:
    from numpy.random import Generator

Learner: TypeAlias = "Callable[[Oracle, Generator], Iterable[Iterable[int]]]"


def check_query_learner(learner: Learner, teacher: str = "incomplete") -> None:
    """Checks that `learner` identifies all 168 monotone functions of 4 variables from `teacher`.

    It does so under every policy of counterexamples, and at six values of p from 0 to 1.

    Raises:
        Error: With the first case in which it does not.

    >>> def hasty(oracle, rng):
    ...     first = oracle.equivalence([])
    ...     return [] if first is None else [first]
    >>> check_query_learner(hasty)
    Traceback (most recent call last):
    boolearn.Error: with target ..., the learner ended with ...
    """
    name = getattr(learner, "__name__", "learner")
    finish(_native.check_query_learner(name, seeded(name, learner), str(teacher)), threads=1)


def seeded(name: str, learner: Learner) -> Callable[[Oracle, int], object]:
    """`learner` as Rust calls it, with a seed."""
    from numpy.random import default_rng

    if not callable(learner):
        raise Error(f"the learner `{name}` must be a function (oracle, rng), not {brief(learner)}")
    return lambda oracle, seed: learner(oracle, default_rng(seed))
