#!/usr/bin/env python3
"""Fails if sibling modules of a crate import each other in a circle, at any depth.

A name counts for the module that defines it, through whatever re-exports it is reached.
Tests may import anything. Usage: check_imports.py [SRC...], by default every crate's.
"""

import graphlib
import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

RustPath = tuple[str, ...]

NOT_CODE = re.compile(
    r"""//[^\n]* | \br(\#*)".*?"\1 | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])' | pub\(in\ [^)]*\)
    | ^\#\[cfg\(test\)\]\nmod\ \w+\ \{.*?^\}""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
USE = re.compile(r"\buse\s+([^;]+);")
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")


def imports(tree: str) -> Iterator[tuple[str, RustPath]]:
    """Each name that the tree of a `use` brings in, with its path.

    >>> list(imports("a::{self, b::C as D}"))
    [('a', ('a',)), ('D', ('a', 'b', 'C'))]
    """
    prefixes: list[RustPath] = [()]
    for text, end in re.findall(r"([^{},]*)([{},])", tree + ","):
        words, _, alias = text.partition(" as ")
        path = prefixes[-1] + tuple(re.findall(r"\w+", words))
        if end == "{":
            prefixes.append(path)
        elif words.strip():
            path = path[:-1] if path[-1] == "self" else path
            yield alias.strip() or path[-1], path
        if end == "}":
            prefixes.pop()


class Crate:
    """The modules of a crate, with the paths that each mentions."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.names: dict[RustPath, dict[str, RustPath]] = {}
        self.mentions: dict[RustPath, list[RustPath]] = {}
        for file, source in sources.items():
            parts = Path(file).with_suffix("").parts
            if "tests" in parts:
                continue
            module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
            code = NOT_CODE.sub("", source)
            used = [pair for tree in USE.findall(code) for pair in imports(tree)]
            inline = [tuple(path.split("::")) for path in INLINE_PATH.findall(USE.sub("", code))]
            self.names[module] = dict(used)
            self.mentions[module] = [path for _, path in used] + inline

    def home(self, module: RustPath, path: RustPath) -> RustPath:
        """The module that defines `path`, as it is written in `module`."""
        for at, name in enumerate(path):
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.names:
                module = (*module, name)
            elif (source := self.names[module].get(name)) and source[0] != name:
                return self.home(module, source + path[at + 1 :])
            elif name != "self":
                break
        return module

    def sibling_imports(self) -> dict[tuple[RustPath, RustPath], str]:
        """Each module and a sibling that it imports, with one path by which it does."""
        edges: dict[tuple[RustPath, RustPath], str] = {}
        for module, paths in self.mentions.items():
            for path in paths:
                home = self.home(module, path)
                for depth, (here, there) in enumerate(zip(module, home, strict=False), 1):
                    if here != there:
                        reason = f"{'::'.join(module)} uses {'::'.join(path)}"
                        edges.setdefault((module[:depth], home[:depth]), reason)
                        break
        return edges

    def circles(self) -> Iterator[list[str]]:
        """Circles that share no import, each as the imports that make it.

        >>> crate = {"lib.rs": "", "p/mod.rs": "pub use b::B;", "p/a.rs": "use super::B;"}
        >>> list(Crate(crate | {"p/b.rs": "fn f() { crate::p::a::g() }"}).circles())
        [['p::a uses super::B', 'p::b uses crate::p::a::g']]
        >>> list(Crate(crate | {"p/b.rs": "// crate::p::a::g"}).circles())
        []
        """
        edges = self.sibling_imports()
        while True:
            sorter: graphlib.TopologicalSorter[RustPath] = graphlib.TopologicalSorter()
            for user, used in edges:
                sorter.add(used, user)
            try:
                sorter.prepare()
            except graphlib.CycleError as error:
                yield sorted(edges.pop(edge) for edge in itertools.pairwise(error.args[1]))
            else:
                return


def main() -> int:
    folders = [Path(name) for name in sys.argv[1:]]
    status = 0
    for folder in folders or sorted(Path(__file__).resolve().parents[1].glob("crates/*/src")):
        files = sorted(folder.rglob("*.rs"))
        if not files:
            sys.exit(f"{folder} holds no Rust")
        sources = {str(file.relative_to(folder)): file.read_text("utf-8") for file in files}
        for circle in Crate(sources).circles():
            print(f"A circle of imports in {folder}:", *circle, sep="\n  ")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
