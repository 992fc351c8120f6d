"""`fit` against scikit-learn's decision tree and RIPPER, on the same held-out rows."""

import json
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.tree import DecisionTreeClassifier
from wittgenstein import RIPPER

from .harness import OUT, ROOT, measure, program

SPLITS = 10
# Each file's name, its label's column, and the positive class. Only the last has a header.
FILES = {
    "votes": ("house-votes-84.data", "0", "republican"),
    "mushroom": ("agaricus-lepiota.data", "0", "p"),
    "tic-tac-toe": ("tic-tac-toe.csv", "x_wins", "yes"),
}


@dataclass
class Score:
    accuracy: float
    size: float


def data_sets() -> Iterator[tuple[str, pd.DataFrame]]:
    """Each has the column `label`. A `?` is a value like any other, for every contestant."""
    for name, (file, label, positive) in FILES.items():
        if path := next((ROOT / "data").rglob(file), None):
            rows = pd.read_csv(path, header=0 if file.endswith(".csv") else None).rename(columns=str)
            labels = rows.pop(label) == positive
            yield name, rows.assign(label=labels)
        else:
            print(f"{name}: skipped, since scripts/fetch-data has not filled data/")
    for name, load in {"breast cancer": load_breast_cancer, "wine": load_wine}.items():
        rows, classes = load(return_X_y=True, as_frame=True)
        yield name, rows.assign(label=classes == 1)


def ours(training: pd.DataFrame, test: pd.DataFrame) -> tuple[Score, float]:
    """With the seconds that it took, its own cross-validation included."""
    paths = [str(OUT / "training.csv"), str(OUT / "test.csv")]
    training.to_csv(paths[0], index=False)
    test.to_csv(paths[1], index=False)
    flags = "--label label --positive True --missing value --json".split()
    done = measure([program(), "fit", paths[0], "--test", paths[1], *flags], quiet=True)
    found = json.loads(done.output)
    return Score(1 - found["test_errors"] / found["test_rows"], found["literals"]), done.seconds


def tree(training: pd.DataFrame, test: pd.DataFrame) -> Score:
    features = pd.get_dummies(training.drop(columns="label"))
    model = DecisionTreeClassifier(random_state=0).fit(features, training["label"])
    tested = pd.get_dummies(test).reindex(columns=features.columns, fill_value=False)
    return Score(model.score(tested, test["label"]), model.get_n_leaves() - 1)


def ripper(training: pd.DataFrame, test: pd.DataFrame, positive: bool) -> Score:
    """RIPPER describes the class `positive`."""
    model = RIPPER(random_state=0)
    with warnings.catch_warnings(action="ignore"):
        model.fit(training, class_feat="label", pos_class=positive)
        answers = np.array(model.predict(test.drop(columns="label"))) == positive
    return Score(float(np.mean(answers == test["label"])), model.ruleset_.count_conds())


def average(scores: tuple[Score, ...]) -> Score:
    return Score(mean(s.accuracy for s in scores), mean(s.size for s in scores))


def show(name: str, scores: list[Score], seconds: float) -> None:
    cells = " | ".join(f"{score.accuracy:.1%} ({score.size:.1f})" for score in scores)
    print(f"| {name} | {cells} | {seconds:.1f} s |", flush=True)


def run() -> None:
    print(f"Accuracy (and literals or splits), as means of {SPLITS} splits that hold out 30%:")
    print("| Data | `fit` | Tree | RIPPER | RIPPER, other class | Slowest `fit` |")
    print("|---" * 6 + "|")
    means, slowest = [], 0.0
    for name, rows in data_sets():
        scores, times = [], []
        splitter = StratifiedShuffleSplit(SPLITS, test_size=0.3, random_state=0)
        for indices in splitter.split(rows, rows["label"]):
            training, test = (rows.iloc[side].reset_index(drop=True) for side in indices)
            score, seconds = ours(training, test)
            rules = [ripper(training, test, positive) for positive in (True, False)]
            scores.append([score, tree(training, test), *rules])
            times.append(seconds)
        means.append([average(own) for own in zip(*scores, strict=True)])
        show(name, means[-1], max(times))
        slowest = max(slowest, *times)
    show("Mean", [average(own) for own in zip(*means, strict=True)], slowest)
