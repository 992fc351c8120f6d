"""`boolearn fit` as an estimator of scikit-learn."""

from __future__ import annotations

import json
import warnings
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from boolearn import _native
from boolearn._arguments import listed, optional_count
from boolearn._error import Error
from boolearn._work import finish

# The bytes of floats, or else text. NaN and None are missing.
Cells: TypeAlias = bytes | list[str | None]


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A readable rule for two classes, from columns of categories, truth values or measurements.

    The parameters are the flags of `boolearn fit`. Without `k`, it chooses `k`, `learner` and
    `tolerate` by cross-validation, unless they are given.

    Attributes:
        rule_: The rule as a formula, which holds for the rows of `classes_[1]`. The columns of an
            array are x1, x2, ...
        report_: What `boolearn fit --json` prints, with `lines`, `cv_error` and `notes`.
        classes_: The negative class and the positive one, in sorted order.

    >>> weather = pd.DataFrame({"rain": [1, 1, 0, 0] * 5, "wind": ["west", "east"] * 10})
    >>> late = (weather.rain == 1) & (weather.wind == "west")
    >>> model = RuleClassifier(k=1, monotone=True).fit(weather, late)
    >>> model.rule_
    'rain & "wind=west"'
    >>> model.predict(weather[:2]).tolist()
    [True, False]
    """

    def __init__(
        self,
        k: int | None = None,
        learner: str | None = None,
        *,
        tolerate: int | None = None,
        monotone: bool = False,
        missing: str | None = None,
        missing_values: Sequence[str] | None = None,
        ignore: Sequence[str] = (),
        one_hot: bool = False,
        exact_values: bool = False,
        max_values: int | None = None,
    ) -> None:
        self.k = k
        self.learner = learner
        self.tolerate = tolerate
        self.monotone = monotone
        self.missing = missing
        self.missing_values = missing_values
        self.ignore = ignore
        self.one_hot = one_hot
        self.exact_values = exact_values
        self.max_values = max_values

    def fit(self, X: ArrayLike | pd.DataFrame, y: ArrayLike) -> RuleClassifier:
        """Learns the rule, and warns if it is no better than always answering the majority."""
        columns = self._columns(X, reset=True)
        if y is None:
            raise Error("RuleClassifier requires y to be passed, but the target y is None")
        y = column_or_1d(y, warn=True)
        assert_all_finite(y, input_name="y")
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) != 2:
            found = "one class" if len(classes) == 1 else f"{len(classes)} classes"
            raise Error(f"Only binary classification is supported, and y has {found}.")
        names = [str(it) for it in classes]
        work = _native.fit(columns, (labels == 1).tolist(), names, self._parameters())
        self._saved, report, warning = finish(work)
        self.classes_: NDArray[Any] = classes
        self.report_: dict[str, Any] = json.loads(report)
        self.rule_: str = self.report_["rule"]
        if warning:
            warnings.warn(warning, stacklevel=2)
        return self

    def predict(self, X: ArrayLike | pd.DataFrame) -> NDArray[Any]:
        """The class of each row. It warns of a value that no training row has."""
        check_is_fitted(self, "rule_")
        accepted, notes = finish(_native.apply(self._saved, self._columns(X, reset=False)))
        if None in accepted:
            raise Error(
                f"row {accepted.index(None)} lacks a cell that the rule reads: "
                "to classify such rows, fit with missing='false' or missing='value'"
            )
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return self.classes_[np.array(accepted, np.intp)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.string = True
        tags.input_tags.allow_nan = self.missing in ("false", "value")
        return tags

    def _parameters(self) -> dict[str, object]:
        spellings = self.missing_values
        return {
            "k": optional_count("k", self.k, 1),
            "learner": None if self.learner is None else str(self.learner),
            "tolerate": optional_count("tolerate", self.tolerate),
            "monotone": bool(self.monotone),
            "missing": None if self.missing is None else str(self.missing),
            "missing_values": None if spellings is None else words("missing_values", spellings),
            "ignore": words("ignore", self.ignore),
            "one_hot": bool(self.one_hot),
            "exact_values": bool(self.exact_values),
            "max_values": optional_count("max_values", self.max_values),
        }

    def _columns(self, X: object, *, reset: bool) -> list[tuple[str, Cells]]:
        if isinstance(X, pd.DataFrame):
            # As one array, its columns would lose their types.
            frame = validate_data(self, X, reset=reset, skip_check_array=True)
        else:
            finite = "allow-nan" if self.missing else True
            array = validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=finite)
            frame = pd.DataFrame(array)
        numbered = [f"x{number}" for number in range(1, frame.shape[1] + 1)]
        names = getattr(self, "feature_names_in_", numbered)
        return [(name, cells(it)) for name, (_, it) in zip(names, frame.items(), strict=True)]


def words(name: str, value: object) -> list[str]:
    return [str(word) for word in listed(name, value)]


def cells(column: pd.Series[Any]) -> Cells:
    column = column.infer_objects()
    if column.dtype.kind in "biuf":
        if column.dtype == np.float32:
            # Widened as it is, 0.2 would be 0.20000000298023224 in the rule.
            column = pd.Series(column.to_numpy().astype(str).astype(np.float64), name=column.name)
        numbers = column.to_numpy(np.float64, na_value=np.nan)
        if np.isinf(numbers).any():
            raise Error(f"the column {column.name!r} has an infinite number")
        return numbers.tobytes()
    return [None if gap else str(cell) for cell, gap in zip(column, column.isna(), strict=True)]
