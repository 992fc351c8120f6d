"""Ctrl-C and the progress bar. The work would never end, so a test that ends has passed."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import pytest
from support import CURVE, QUERIES, ROOT

import boolearn

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")

ENDLESS = CURVE | {"learner": "k-cnf", "trials": 10**12}
# How long a test waits before it gives up. It measures no speed.
PATIENCE = 60


def interrupt() -> None:
    os.kill(os.getpid(), signal.SIGINT)


@contextmanager
def python(*args: str, stderr: int = subprocess.PIPE) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen([sys.executable, *args], stdout=subprocess.PIPE, stderr=stderr) as child:
        try:
            yield child
        finally:
            child.kill()


def test_ctrl_c_stops_a_shipped_learner_and_leaves_python_usable() -> None:
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, interrupt).start()
        boolearn.run(ENDLESS)
    assert len(boolearn.run(ENDLESS | {"trials": 2}).table) == 3


@pytest.mark.parametrize(("config", "kind"), [(CURVE, "learners"), (QUERIES, "query_learners")])
def test_ctrl_c_ends_a_learner_that_loops(config: dict[str, Any], kind: str) -> None:
    ended = threading.Event()

    def loop(*arguments: object) -> NoReturn:
        try:
            interrupt()
            while True:
                time.sleep(0)
        finally:
            ended.set()

    arguments: dict[str, Any] = {kind: {"mine": loop}}
    with pytest.raises(KeyboardInterrupt):
        boolearn.run(config, **arguments)
    assert ended.wait(PATIENCE)


def test_a_script_ends_while_its_learner_is_stuck_in_compiled_code() -> None:
    learner = "lambda *_: (print(flush=True), time.sleep(1e6))"
    script = f"import boolearn, time; boolearn.run({CURVE}, learners={{'mine': {learner}}})"
    with python("-c", script) as child:
        assert child.stdout and child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=PATIENCE)[1].endswith(b"\nKeyboardInterrupt\n")
        assert child.returncode == -signal.SIGINT


def test_ctrl_c_ends_the_command(tmp_path: Path) -> None:
    args = [str(ROOT / "configs/fig2.toml"), "--set", "trials=1000000000", "--out", str(tmp_path)]
    with python("-m", "boolearn", *args) as child:
        while child.poll() is None and not (tmp_path / "fig2").exists():
            time.sleep(0.05)
        child.send_signal(signal.SIGINT)
        assert child.wait(PATIENCE) == -signal.SIGINT


def test_a_terminal_shows_a_bar() -> None:
    import fcntl
    import select
    import struct
    import termios

    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    with python("-c", f"import boolearn; boolearn.run({ENDLESS})", stderr=terminal):
        shown = b""
        while shown.count(b"0%") < 2:
            assert select.select([screen], [], [], PATIENCE)[0], shown
            shown += os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)
    assert shown.startswith(b"\rrun ")
