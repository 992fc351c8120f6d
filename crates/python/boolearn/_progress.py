"""The progress bar."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

# Shorter work shows no bar.
DELAY_SECONDS = 0.5
STYLE: dict[str, Any] = {
    "bar_format": "{desc} {bar} {percentage:3.0f}%, {remaining} left",
    "leave": False,
    "smoothing": 0,
    "miniters": 0,
}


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

            bar = stack.enter_context(tqdm(desc=name, total=1, initial=fraction, **STYLE, **screen))

    with ExitStack() as stack:
        yield show


def find_screen() -> dict[str, Any] | None:
    """tqdm's arguments for where somebody is watching: a notebook's cell or a terminal."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return {"file": Cell(ipython.display.DisplayHandle()), "ncols": 70, "position": 0}
    return {"dynamic_ncols": True} if sys.stderr and sys.stderr.isatty() else None


class Cell:
    """One line of a cell's output, which each write replaces.

    Printing would leave every state of the bar in an exported notebook, and tqdm's own bar for
    notebooks needs ipywidgets.
    """

    encoding = "utf-8"

    def __init__(self, handle: Any) -> None:  # noqa: ANN401
        self.handle, self.show = handle, handle.display

    def write(self, text: str) -> None:
        if text:
            self.show({"text/plain": text.strip()}, raw=True)
            self.show = self.handle.update
