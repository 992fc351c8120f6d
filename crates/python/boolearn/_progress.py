"""The progress bar."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO

# Shorter work shows no bar.
DELAY_SECONDS = 0.5
FORMAT = "{desc} {bar} {percentage:3.0f}%, {remaining} left"


@contextmanager
def progress_bar(name: str) -> Iterator[Callable[[float], None]]:
    """A function that shows the fraction done. The bar is gone afterwards."""
    screen, due, bar = find_screen(), time.monotonic() + DELAY_SECONDS, None

    def show(fraction: float) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(fraction - bar.n)
        elif screen and time.monotonic() > due:
            from tqdm import tqdm

            bar = tqdm(
                desc=name,
                total=1.0,
                initial=fraction,
                file=screen,
                leave=False,
                bar_format=FORMAT,
                ncols=None if screen.isatty() else 80,
                smoothing=0,
                miniters=0,
            )
            stack.callback(bar.close)

    with ExitStack() as stack:
        yield show


def find_screen() -> TextIO | None:
    """Where somebody is watching: a notebook's cell or a terminal."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        # A notebook paints standard error red.
        return sys.stdout
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None
