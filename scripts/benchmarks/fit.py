"""`fit` against scikit-learn's decision tree and RIPPER, on the same held-out rows."""

import subprocess

from .harness import ROOT, baseline, program


def run() -> None:
    # A process of its own, since the peak memory of later commands would include pandas'.
    subprocess.run([*baseline("tree_and_ripper.py"), program(), ROOT / "data"], check=True)
