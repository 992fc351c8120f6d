"""Run a learner, predict its error, and compare the two.

>>> import boolearn
>>> result = boolearn.run({"kind": "curve", "target": "a & b", "m": 4, "k": 2, "n": 1})
>>> result.table.predicted.item()
0.4375
>>> result.check["verdict"]
'pass'
"""

from boolearn import _native
from boolearn._error import Error
from boolearn._native import Oracle
from boolearn._queries import check_query_learner
from boolearn._result import Result, load
from boolearn._run import run

__version__ = _native.VERSION

__all__ = ["Error", "Oracle", "Result", "check_query_learner", "load", "run"]
