"""Learners from queries."""

import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pytest
from support import QUERIES, descend

import boolearn
from boolearn import Oracle

TEACHERS = "incomplete false-no no-or-unknown false-yes two-sided boundary malicious".split()


def table(learner: Any, threads: int | None = None, **changes: object) -> pd.DataFrame:
    return boolearn.run(QUERIES | changes, query_learners={"mine": learner}, threads=threads).table


def test_it_learns_under_every_teacher_on_any_threads() -> None:
    first = table(descend, threads=1, sweep={"teacher": TEACHERS}, baseline="robust")
    assert first.identified.tolist() == [1] * 7 and first.difference.notna().all()
    assert table(descend, threads=3, sweep={"teacher": TEACHERS}, baseline="robust").equals(first)


def test_the_oracle_answers_for_the_target_and_counts() -> None:
    heard: list[object] = []

    def ask(oracle: Oracle, rng: np.random.Generator) -> list[list[int]]:
        heard.append([oracle.variables, *map(oracle.membership, [{0, 2}, [0, 1], np.arange(3)])])
        heard.append([oracle.equivalence([]), oracle.equivalence([{0, 2}])])
        return [[2, 0], [0, 1, 2]]

    fixed = {"target": "x1 & x3", "n": 3, "m": None, "term_size": None, "trials": 1}
    row = table(ask, **fixed, p=0, counterexamples="minimal").iloc[0]  # type: ignore[arg-type]
    assert heard == [[3, True, False, True], [{0, 2}, None]]
    assert (row.identified, row.membership_queries, row.equivalence_queries) == (1, 3, 2)
    table(ask, **fixed, p=1, max_queries=9)  # type: ignore[arg-type]
    assert heard[2] == [3, None, None, None]


def test_the_budget_stops_a_learner_that_catches_exceptions() -> None:
    def insist(oracle: Oracle, rng: np.random.Generator) -> None:
        while True:
            try:
                oracle.membership({0})
            except Exception:
                continue

    row = table(insist, max_queries=20).iloc[0]
    assert (row.out_of_budget, row.identified) == (1, 0)


def test_a_learner_that_keeps_adding_one_term_is_stopped() -> None:
    def circle(oracle: Oracle, rng: np.random.Generator) -> None:
        terms: list[set[int]] = []
        while True:
            terms += [set()] * 1000
            oracle.equivalence(terms)

    row = table(circle, trials=1).iloc[0]
    assert row.out_of_budget == 1 and row.equivalence_queries < 50


def test_a_wrong_formula_fails_the_check() -> None:
    result = boolearn.run(QUERIES, query_learners={"mine": lambda oracle, rng: []})
    assert result.check["verdict"] == "fail"


def test_conformance_tells_a_right_learner_from_a_credulous_one() -> None:
    def believe(oracle: Oracle, rng: np.random.Generator) -> list[set[int]]:
        cube = [{j for j in range(4) if i >> j & 1} for i in range(16)]
        return [vector for vector in cube if oracle.membership(vector)]

    boolearn.check_query_learner(descend, "two-sided")
    with pytest.raises(boolearn.Error, match="with target .* the learner ended with"):
        boolearn.check_query_learner(believe)
    with pytest.raises(boolearn.Error, match="no teacher `kind`"):
        boolearn.check_query_learner(descend, "kind")


def test_an_exception_comes_out_as_itself_with_its_place() -> None:
    with pytest.raises(ZeroDivisionError) as caught:
        table(lambda oracle, rng: 1 / 0, threads=1)
    assert "`mine` failed in trial 0" in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda oracle: oracle.membership({10}), "from 0 to 9, but this one has 10"),
        (lambda oracle: oracle.membership({-1}), "has -1"),
        (lambda oracle: oracle.membership([0, 1, 1, 0]), "has 1 twice"),
        (lambda oracle: oracle.membership([True, False]), "has True"),
        (lambda oracle: oracle.membership("01"), "has '0'"),
        (lambda oracle: oracle.membership(3), "a vector is a set .* not 3"),
        (lambda oracle: oracle.equivalence({0, 1}), "a term is a set .* not 0"),
        (lambda oracle: oracle.equivalence(None), "takes a list of terms, not None"),
        (lambda oracle: None, "must return a list of terms, not None"),
        (lambda oracle: [{0.5}], "has 0.5"),
    ],
)
def test_a_malformed_set_is_named(mistake: Callable[[Oracle], Any], message: str) -> None:
    with pytest.raises(boolearn.Error, match=rf"`mine` failed in trial \d: .*{message}"):
        table(lambda oracle, rng: mistake(oracle))


def test_an_oracle_is_of_no_use_after_its_trial() -> None:
    kept: list[Oracle] = []
    table(lambda oracle, rng: kept.append(oracle) or [])  # type: ignore[func-returns-value]
    with pytest.raises(boolearn.Error, match="trial is over"):
        kept[0].membership({0})
