"""The package in Jupyter."""

from typing import Any

import nbformat
from nbclient import NotebookClient
from support import CURVE, ROOT

# A learner that outlasts the bar's delay.
SLOW = f"""import time
slow = {{"mine": lambda X, y, rng: time.sleep(0.1) or (lambda X: X[:, 0])}}
_ = boolearn.run({CURVE}, learners=slow)"""


class Viewer(NotebookClient):
    """Keeps each text that an output is updated to, since the notebook keeps only the last."""

    updates: list[str] = []

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        if msg["msg_type"] == "update_display_data" and cell.source == SLOW:
            self.updates.append(msg["content"]["data"]["text/plain"])
        return super().process_message(msg, cell, cell_index)


def test_the_lab_runs_cleanly_and_a_slow_cell_shows_a_bar() -> None:
    notebook = nbformat.read(ROOT / "notebooks/lab.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(SLOW))
    Viewer(notebook, timeout=600).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    figures = [page for page in pages if "image/svg+xml" in page]
    assert len(figures) == 5 and all("check passed" in page for page in figures)
    assert "%, " in Viewer.updates[0] and Viewer.updates[-1] == ""
