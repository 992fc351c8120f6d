"""The minimal cut sets of a fault tree in the Open-PSA Model Exchange Format."""

from functools import cache
from math import inf
from xml.etree.ElementTree import Element, fromstring

# The nodes of a decision diagram are numbered, and these are its two leaves.
FALSE, TRUE = 0, 1


class Diagram:
    """Reduced ordered decision diagrams of monotone functions."""

    def __init__(self) -> None:
        self.nodes: list[tuple[float, int, int]] = [(inf, FALSE, FALSE), (inf, TRUE, TRUE)]
        self.node = cache(self._node)
        self.choice = cache(self._choice)
        self.cut_sets = cache(self._cut_sets)

    def _node(self, level: float, low: int, high: int) -> int:
        if low == high:
            return low
        self.nodes.append((level, low, high))
        return len(self.nodes) - 1

    def _choice(self, test: int, then: int, otherwise: int) -> int:
        if test in (FALSE, TRUE) or then == otherwise:
            return otherwise if test == FALSE else then
        parts = (test, then, otherwise)
        level = min(self.nodes[part][0] for part in parts)
        low, high = (
            self.choice(*(self.nodes[p][side] if self.nodes[p][0] == level else p for p in parts))
            for side in (1, 2)
        )
        return self.node(level, low, high)

    def at_least(self, count: int, parts: list[int]) -> int:
        reached = [TRUE] + [FALSE] * count
        for part in reversed(parts):
            reached[1:] = [self.choice(part, reached[n], reached[n + 1]) for n in range(count)]
        return reached[count]

    def _cut_sets(self, node: int) -> frozenset[frozenset[int]]:
        if node in (FALSE, TRUE):
            return frozenset([frozenset()] if node == TRUE else [])
        level, low, high = self.nodes[node]
        # `low` implies `high`, so a cut set of `high` that suffices for `low` is one of its own.
        without = self.cut_sets(low)
        return without | {rest | {int(level)} for rest in self.cut_sets(high) - without}


def cut_sets(xml: bytes) -> list[list[str]]:
    """The sets of basic events that make the top gate true, and hold no smaller such set."""
    root = fromstring(xml)
    gates = {gate.get("name", ""): gate for gate in root.iter("define-gate")}
    used = {use.get("name") for tag in ("gate", "event") for use in root.iter(tag)}
    tops = [gate for name, gate in gates.items() if name not in used]
    if len(tops) != 1:
        raise ValueError(f"the tree has {len(tops)} top gates")
    diagram = Diagram()
    levels: dict[str, int] = {}

    @cache
    def compile_(formula: Element) -> int:
        name = formula.get("name", "")
        if formula.tag in ("gate", "event") and name in gates:
            return compile_(gates[name])
        if formula.tag in ("basic-event", "event"):
            return diagram.node(levels.setdefault(name, len(levels)), FALSE, TRUE)
        parts = [compile_(part) for part in formula if part.tag not in ("label", "attributes")]
        least = int(formula.get("min", 0))
        needed = {"define-gate": 1, "or": 1, "and": len(parts), "atleast": least}
        if formula.tag not in needed:
            raise ValueError(f"<{formula.tag}> is not a monotone gate")
        return diagram.at_least(needed[formula.tag], parts)

    found = diagram.cut_sets(compile_(tops[0]))
    names = list(levels)
    return [[names[level] for level in cut_set] for cut_set in found]
