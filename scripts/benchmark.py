"""Measures the program beside the baselines, and against itself, in one run.

It needs the packages of scripts/requirements.txt, and an idle machine.

Each time is that of a whole process, figure included. The contestants take turns for several
rounds. A machine's speed drifts, so a ratio is taken within each round, and the median and the
range of those ratios are printed.

A section is a module of scripts/benchmarks/ with a docstring and a function `run`.
"""

import argparse
import importlib
import pkgutil

import benchmarks

names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
modules = {name: importlib.import_module(f"benchmarks.{name}") for name in names}
sections = {name: module for name, module in modules.items() if hasattr(module, "run")}

parser = argparse.ArgumentParser(
    description=__doc__,
    epilog="\n".join(f"{name:<12}{section.__doc__}" for name, section in sections.items()),
    formatter_class=argparse.RawDescriptionHelpFormatter,
)
parser.add_argument("section", nargs="*", help="those to run, of the list below (default: all)")
chosen = parser.parse_args().section or list(sections)
if unknown := [name for name in chosen if name not in sections]:
    parser.error(f"there is no section {unknown[0]}, only {', '.join(sections)}")
for name in chosen:
    sections[name].run()
