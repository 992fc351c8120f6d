"""Learners from examples."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from numbers import Real
from reprlib import repr as brief
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boolearn._error import Error

# Signed and wide, so that a learner's arithmetic, such as 2 * X - 1, means what it says.
Bits: TypeAlias = NDArray[np.int64]
Hypothesis: TypeAlias = Callable[[Bits], ArrayLike]
Function: TypeAlias = Callable[[Bits, Bits, np.random.Generator], Hypothesis]
# The numbers of examples and of features, and each feature's bits.
Packed: TypeAlias = tuple[int, int, bytes]

# The most values in the X of one call to a hypothesis.
MAX_VALUES = 2**22


class Estimator(Protocol):
    def fit(self, X: Bits, y: Bits, /) -> object: ...
    def predict(self, X: Bits, /) -> ArrayLike: ...


Learner: TypeAlias = Estimator | Function


class Curve:
    """A learner as Rust calls it: for the test examples that it accepts after each n."""

    def __init__(self, name: str, learner: Any) -> None:  # noqa: ANN401
        self.learner = learner
        self.is_estimator = hasattr(learner, "fit")
        if self.is_estimator and isinstance(learner, type):
            raise Error(f"the learner `{name}` is a class: write `{learner.__name__}()`")
        # A stack of estimators may have no `predict` until it is fitted, but its class does.
        predicts = hasattr(learner, "predict") or hasattr(type(learner), "predict")
        if not (predicts if self.is_estimator else callable(learner)):
            raise Error(
                f"the learner `{name}` must have `fit` and `predict`, or be a function "
                f"(X, y, rng), but it is {brief(learner)}"
            )

    def __call__(
        self, training: Packed, labels: bytes, ns: list[int], tests: Packed, seed: int
    ) -> list[bytes]:
        X, y, test_X = unpack(training), unpack((training[0], 1, labels))[:, 0], unpack(tests)
        estimators, answers = clones(self.learner, seed, len(ns)), []
        for n in ns:
            # Each call gets its own copy, which it may change.
            sample = X[:n].astype(np.int64), y[:n].astype(np.int64)
            if self.is_estimator:
                hypothesis = fit(next(estimators), *sample)
            else:
                hypothesis = self.learner(*sample, np.random.default_rng(seed))
            answers.append(accepted(hypothesis, test_X))
        return answers


def unpack(packed: Packed) -> NDArray[np.uint8]:
    """One row for each example."""
    examples, features, bits = packed
    columns = np.frombuffer(bits, np.uint8).reshape(features, -(-examples // 64) * 8)
    return np.ascontiguousarray(np.unpackbits(columns, 1, examples, "little").T)


def clones(estimator: Estimator, seed: int, count: int) -> Iterator[Estimator]:
    """Unfitted copies, with the same `random_state` wherever the original has none."""
    clone: Callable[[Estimator], Estimator] = copy.deepcopy
    if hasattr(estimator, "get_params"):
        import sklearn.base

        clone = sklearn.base.clone
    seeded = clone(estimator)
    within = list(parts(seeded))
    unseeded = [part for part in within if getattr(part, "random_state", 0) is None]
    for offset, part in enumerate(unseeded):
        part.random_state = (seed + offset) % 2**32
    if all(
        type(it).__module__.startswith("sklearn.") for it in within if hasattr(it, "get_params")
    ):
        # For scikit-learn's own, a copy of a clone is a clone, and is made ten times as fast.
        clone = copy.deepcopy
    yield from (clone(seeded) for _ in range(count - 1))
    yield seeded


def parts(value: Any) -> Iterator[Any]:  # noqa: ANN401
    """`value` and all within it: a pipeline's steps, or a search's splitter and candidates."""
    if isinstance(value, type):
        return
    yield value
    if hasattr(value, "get_params"):
        value = value.get_params(deep=False)
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from parts(part)


def fit(estimator: Estimator, X: Bits, y: Bits) -> Hypothesis:
    positives = np.count_nonzero(y)
    owner = str(getattr(estimator.fit, "__module__", "")).partition(".")[0]
    # Most of scikit-learn's estimators refuse a sample of one class.
    if positives in (0, len(y)) and owner in ("sklearn", "boolearn"):
        return lambda X: np.full(len(X), positives > 0)
    estimator.fit(X, y)
    return estimator.predict


def accepted(hypothesis: Hypothesis, X: NDArray[np.uint8]) -> bytes:
    """A bit for each row of `X`, in whole words."""
    if not callable(hypothesis):
        raise Error(f"it must return a function of X, not {brief(hypothesis)}")
    answers = np.zeros(-(-len(X) // 64) * 64, bool)
    step = max(MAX_VALUES // max(X.shape[1], 1), 1)
    for start in range(0, len(X), step):
        rows = X[start : start + step].astype(np.int64)
        answers[start : start + len(rows)] = truth_values(hypothesis(rows), len(rows))
    return np.packbits(answers, bitorder="little").tobytes()


def truth_values(answer: ArrayLike, rows: int) -> NDArray[np.bool_]:
    demand = "its answer must be a 0 or 1, or a truth value, for each row of X"
    try:
        values = np.asarray(answer)
    except ValueError:
        raise Error(f"{demand}, not {brief(answer)}") from None
    if values.ndim == 0:
        raise Error(f"{demand}, not {brief(answer)}")
    if values.shape != (rows,):
        raise Error(f"{demand}, so its shape must be ({rows},), not {values.shape}")
    if values.dtype.kind == "O":
        is_bit = np.array([isinstance(it, Real | np.bool_) and it in (0, 1) for it in values])
    elif values.dtype.kind in "biuf":
        is_bit = (values == 0) | (values == 1)
    else:
        is_bit = np.zeros(rows, bool)
    if not is_bit.all():
        raise Error(f"{demand}, but it has {brief(values.tolist()[is_bit.argmin()])}")
    return values.astype(bool)
