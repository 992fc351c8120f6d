"""Scores `boolearn fit`, scikit-learn's decision tree and RIPPER on the same held-out rows.

Usage: tree_and_ripper.py BOOLEARN DATA_FOLDER
Prints a table of accuracy, with literals or splits in brackets.
"""

import json
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets, model_selection
from sklearn.tree import DecisionTreeClassifier
from wittgenstein import RIPPER

SPLITS = 10
# Each file's name, its label's column, and the positive class. Only the last has a header.
FILES = {
    "Votes": ("house-votes-84.data", "0", "republican"),
    "Mushroom": ("agaricus-lepiota.data", "0", "p"),
    "Tic-tac-toe": ("tic-tac-toe.csv", "x_wins", "yes"),
}

# Accuracy and size.
Score = tuple[float, float]
# A name, and rows with the column `label`.
DataSet = tuple[str, pd.DataFrame]

program, folder = sys.argv[1:]


def labelled(name: str, loader: str, condition: str) -> DataSet:
    rows = getattr(datasets, f"load_{loader}")(as_frame=True).frame
    return name, rows.assign(label=rows.eval(condition)).drop(columns="target")


def main_sets() -> Iterator[DataSet]:
    """A `?` is a value like any other, for every contestant."""
    for name, (file, label, positive) in FILES.items():
        if path := next(Path(folder).rglob(file), None):
            rows = pd.read_csv(path, header=0 if file.endswith(".csv") else None)
            rows = rows.rename(columns=str)
            yield name, rows.assign(label=rows[label] == positive).drop(columns=label)
        else:
            print(f"{name}: skipped, since {file} is not in {folder}", file=sys.stderr)
    yield labelled("Breast cancer", "breast_cancer", "target == 1")
    yield labelled("Wine, class 1", "wine", "target == 1")


def other_sets() -> Iterator[DataSet]:
    yield labelled("Iris, class 1", "iris", "target == 1")
    yield labelled("Diabetes, above 140", "diabetes", "target > 140")
    yield labelled("Digits, 3", "digits", "target == 3")


def ours(training: pd.DataFrame, test: pd.DataFrame) -> tuple[Score, float]:
    """With its seconds of CPU time, its own cross-validation included."""
    flags = "--label label --positive True --missing value --json".split()
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, "training.csv"), Path(scratch, "test.csv")]
        training.to_csv(paths[0], index=False)
        test.to_csv(paths[1], index=False)
        start = os.times().children_user
        output = subprocess.check_output(
            [program, "fit", paths[0], "--test", paths[1], *flags], stderr=subprocess.DEVNULL
        )
    found = json.loads(output)
    accuracy = 1 - found["test_errors"] / found["test_rows"]
    return (accuracy, found["literals"]), os.times().children_user - start


def trees(training: pd.DataFrame, test: pd.DataFrame) -> list[Score]:
    """The default tree, and one that is pruned as five folds of the training rows suggest."""
    features = pd.get_dummies(training.drop(columns="label"))
    tested = pd.get_dummies(test).reindex(columns=features.columns, fill_value=False)
    rows, labels = features.to_numpy(float), training["label"].to_numpy()
    full = DecisionTreeClassifier(random_state=0).fit(rows, labels)
    # Of equals the first wins, which is the smallest tree.
    prices = {"ccp_alpha": [0.1, 0.03, 0.01, 0.003, 0.001, 0]}
    pruned = model_selection.GridSearchCV(full, prices).fit(rows, labels).best_estimator_
    return [
        (tree.score(tested.to_numpy(float), test["label"]), tree.get_n_leaves() - 1)
        for tree in (full, pruned)
    ]


def ripper(training: pd.DataFrame, test: pd.DataFrame, positive: bool) -> Score:
    """RIPPER describes the class `positive`."""
    model = RIPPER(random_state=0)
    with warnings.catch_warnings(action="ignore"):
        model.fit(training, class_feat="label", pos_class=positive)
        answers = np.array(model.predict(test.drop(columns="label"))) == positive
    return float(np.mean(answers == test["label"])), model.ruleset_.count_conds()


def show(name: str, scores: Iterable[Score], seconds: float) -> None:
    cells = " | ".join(f"{accuracy:.1%} ({size:.1f})" for accuracy, size in scores)
    print(f"| {name} | {cells} | {seconds:.1f} s |", flush=True)


def compare(name: str, rows: pd.DataFrame) -> tuple[list[Score], float]:
    """Each contestant's mean score, and the longest time of `fit`."""
    scores, slowest = [], 0.0
    splitter = model_selection.StratifiedShuffleSplit(SPLITS, test_size=0.3, random_state=0)
    for indices in splitter.split(rows, rows["label"]):
        training, test = (rows.iloc[side].reset_index(drop=True) for side in indices)
        score, seconds = ours(training, test)
        rules = [ripper(training, test, positive) for positive in (True, False)]
        scores.append([score, *trees(training, test), *rules])
        slowest = max(slowest, seconds)
    means: list[Score] = np.mean(scores, axis=0).tolist()
    show(name, means, slowest)
    return means, slowest


print(f"Accuracy (and literals or splits), as means of {SPLITS} splits that hold out 30%:")
print("| Data | `fit` | Tree | Pruned tree | RIPPER | RIPPER, other class | Slowest `fit` |")
print("|---" * 7 + "|")
means, times = zip(*(compare(*data) for data in main_sets()), strict=True)
show("Mean", np.mean(means, axis=0), max(times))
for data in other_sets():
    compare(*data)
