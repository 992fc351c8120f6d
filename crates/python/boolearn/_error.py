"""The package's exception, and the place that a learner's exception is given."""

import sys


class Error(ValueError):
    """Bad input, with the message that the command line gives.

    >>> import boolearn
    >>> boolearn.run({"kind": "curve", "target": "a", "k": 1, "n": 5, "trails": 10})
    Traceback (most recent call last):
    boolearn.Error: ...`trails`...did you mean `trials`?
    """

    __module__ = "boolearn"


def add_place(exception: BaseException, place: str) -> None:
    """Has the traceback of `exception` tell the learner, the cell and the trial."""
    if type(exception) is Error:
        exception.args = (f"{place}: {exception}",)
        return
    # This is `add_note`, which Python 3.10 lacks.
    notes = vars(exception).setdefault("__notes__", [])
    notes.append(place)
    if sys.version_info < (3, 11):
        # It shows no notes either, but it does show a cause.
        cause = Error(place)
        cause.__cause__ = exception.__cause__ or exception.__context__
        exception.__cause__ = cause
