"""`predict` and `expand`, against the program."""

import json
import shlex
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import command

import boolearn

FORMULA = "a & (b | c)"


@pytest.mark.parametrize(
    ("arguments", "flags"),
    [
        ({}, ""),
        (
            {"m": 4, "n": range(3), "error": 0.01, "delta": 0.2, "latex": True, "limit": 2},
            "-m 4 -n 0..2 --error 0.01 --delta 0.2 --latex --limit 2",
        ),
        (
            {"p": [0.1, "1/3", 1e-5], "feature_p": {"b": Fraction(2, 7)}, "n": np.int8(5)},
            "-p 0.1,1/3,0.00001 --feature-p b=2/7 -n 5",
        ),
        (
            {"learner": "k-dnf", "negations": True, "train": "all", "test": "positive", "n": 3},
            "--learner k-dnf --negations --train all --test positive -n 3",
        ),
        (
            {"label_noise": 0.1, "attribute_noise": 0.02, "train": "all", "test": "all", "n": 4},
            "--label-noise 0.1 --attribute-noise 0.02 --train all --test all -n 4",
        ),
        (
            {"model": "hirschberg-pazzani", "m": 4, "threshold": 0.1, "sums": True, "n": [2]},
            "--model hirschberg-pazzani -m 4 --threshold 0.1 --sums -n 2",
        ),
        ({"model": "estimate", "seed": 5, "m": 5, "n": 1}, "--model estimate --seed 5 -m 5 -n 1"),
    ],
)
def test_predict_gives_the_programs_json(arguments: dict[str, Any], flags: str) -> None:
    theirs = command("predict", FORMULA, "-k", 2, "--json", *shlex.split(flags))
    assert boolearn.predict(FORMULA, k=2, **arguments) == json.loads(theirs.stdout)


def test_expand_gives_the_programs_json(tmp_path: Path) -> None:
    (path := tmp_path / "terms.txt").write_text("a b\na c\n")
    flags = ["-p", "0.3", "--subscript", "!b,c", "--limit", "1", "--json"]
    theirs = json.loads(command("expand", "--target-file", path, *flags).stdout)
    assert boolearn.expand(path, p=0.3, subscript=["!b", "c"], limit=1) == theirs
    assert boolearn.expand(path, p=0.3, subscript="!b,c", limit=1) == theirs


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"formula": "a &"}, "a &"),
        ({"formula": None}, "a string or a Path"),
        ({"k": -1}, "`k` must be a whole number"),
        ({"k": 0}, "k"),
        ({"m": 10**15}, "50,?000"),
        ({"n": 2.5}, "`n` must be a whole number"),
        ({"n": range(10**12)}, "too long"),
        ({"p": 1.5}, "`p`: "),
        ({"p": []}, "0 probabilities"),
        ({"feature_p": {"z": 0.5}}, "called `z`"),
        ({"learner": "tree"}, "k-dnf"),
    ],
)
def test_bad_input_is_named(arguments: dict[str, Any], message: str) -> None:
    arguments = {"formula": FORMULA, "k": 2, **arguments}
    with pytest.raises(boolearn.Error, match=message):
        boolearn.predict(**arguments)
