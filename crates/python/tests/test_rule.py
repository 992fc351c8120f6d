"""`RuleClassifier`."""

import json
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks
from support import CURVE, command

import boolearn
from boolearn import RuleClassifier

# Random labels have no rule, and a few random numbers are values that no training row has.
pytestmark = pytest.mark.filterwarnings("ignore:.*(no better than|no training row)")


@parametrize_with_checks([RuleClassifier()])  # type: ignore[untyped-decorator]
def test_scikit_learns_checks(estimator: RuleClassifier, check: Callable[[Any], None]) -> None:
    check(estimator)


@pytest.fixture
def rows() -> tuple[pd.DataFrame, "pd.Series[str]"]:
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "size": rng.random(200).round(3),
            "colour": pd.Categorical(rng.choice(["red", "green", "blue"], 200)),
            "ripe": rng.random(200) < 0.5,
            "seeds": pd.array(rng.choice([1, 2, 3], 200), "Int64"),
        }
    )
    sweet = frame.ripe & (frame.colour == "red") | (frame["size"] > 0.8)
    return frame, sweet.map({True: "sweet", False: "sour"})


@pytest.mark.parametrize(
    ("parameters", "flags"),
    [
        ({}, ""),
        ({"k": 2, "learner": "k-dnf", "tolerate": 3}, "-k 2 --learner k-dnf --tolerate 3"),
        ({"k": 2, "monotone": True, "ignore": ["size"]}, "-k 2 --monotone --ignore size"),
        (
            {"k": 1, "missing_values": ["red"], "missing": "value"},
            "-k 1 --missing-values red --missing value",
        ),
        ({"k": 1, "max_values": 500}, "-k 1 --max-values 500"),
    ],
)
def test_it_learns_the_programs_rule(
    rows: Any, parameters: dict[str, Any], flags: str, tmp_path: Path
) -> None:
    X, y = rows
    X.assign(taste=y).to_csv(path := tmp_path / "rows.csv", index=False)
    fit = command("fit", path, "--label", "taste", "--positive", "sweet", "--json", *flags.split())
    model = pickle.loads(pickle.dumps(RuleClassifier(**parameters).fit(X, y)))
    assert model.report_ == json.loads(fit.stdout) and model.rule_ == model.report_["rule"]
    assert (model.predict(X) != y).sum() == model.report_["errors"]


def test_it_is_validated_and_tuned_on_a_dataframe(rows: Any) -> None:
    assert cross_val_score(RuleClassifier(), *rows, cv=3, error_score="raise").mean() > 0.95
    grid = {"k": np.array([1, 2]), "learner": ["k-dnf"]}
    search = GridSearchCV(RuleClassifier(), grid, cv=3, error_score="raise").fit(*rows)
    assert search.best_params_["k"] == 2 and "colour=red" in search.best_estimator_.rule_


def test_a_missing_cell_is_refused_unless_it_has_a_meaning(rows: Any) -> None:
    X, y = rows
    gapped = X.assign(colour=X.colour.mask(X.index == 4))
    with pytest.raises(boolearn.Error, match="missing"):
        RuleClassifier().fit(gapped, y)
    with pytest.raises(boolearn.Error, match="row 4 lacks a cell"):
        RuleClassifier(missing="drop").fit(gapped, y).predict(gapped)
    assert RuleClassifier(missing="false").fit(gapped, y).score(gapped, y) > 0.98


def test_it_warns_of_an_unseen_value(rows: Any) -> None:
    X, y = rows
    model = RuleClassifier().fit(X, y)
    with pytest.warns(UserWarning, match="pink"):
        assert set(model.predict(X.assign(colour="pink", size=0))) == {"sour"}


def test_a_short_float_means_the_decimal_that_it_prints_as() -> None:
    model = RuleClassifier().fit(np.array([[0.1], [0.2]] * 10, np.float32), [0, 1] * 10)
    assert model.predict([[0.2], [0.1]]).tolist() == [1, 0]


def test_it_is_a_learner_for_curves() -> None:
    config = CURVE | {"sweep": {"n": [0, 1, 100]}}
    errors = boolearn.run(config, learners={"mine": RuleClassifier()}).table.observed
    assert errors[0] > 0.2 and errors[2] == 0
