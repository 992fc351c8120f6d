#!/usr/bin/env python3
"""Tests the report in headless Chromium: on a phone, on a desktop and on paper.

Example: scripts/test_report.py target/debug/boolearn --keep /tmp/screenshots
"""

import argparse
import base64
import json
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE
from typing import IO, Any

Message = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
HOSTILE = "</h3><script>document.title = 'ran'</script> & \"$(x)\" " + "long" * 30
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
    # Its sandbox starts neither as root nor on Ubuntu 24.04. It opens only the page written here.
    "--no-sandbox",
]
# Each view's width in pixels and its CSS medium. A4 leaves 672 between the page's margins.
VIEWS = {"phone": (360, "screen"), "desktop": (1280, "screen"), "paper": (672, "print")}
MEASURE = """(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const folded = all("section table").filter((table) => !table.checkVisibility()).length;
    all("details").forEach((part) => { part.open = true; });
    return {
        folded,
        width: document.documentElement.scrollWidth,
        titles: all("h3").map((heading) => heading.textContent),
        figures: all("section img").filter((image) => image.naturalWidth > 0).length,
        tables: all("section:has(tbody td):has(.check li):has(.command):has(.settings)").length,
        clipped: all(".scroll").filter((box) => box.scrollWidth > box.clientWidth + 1
            || box.scrollHeight > box.clientHeight + 1).length,
        lost_links: all("a").filter((link) => !document.querySelector(link.hash)).length,
        scripts: document.scripts.length,
        type: Math.min(...all("th").map((cell) => parseFloat(getComputedStyle(cell).fontSize))),
    };
})()"""


class Browser:
    """One tab, driven through the DevTools protocol over a pair of pipes."""

    def __init__(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        self.commands, self.replies = commands, replies
        self.unread = b""
        self.events: list[Message] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Network", "Log"):
            self.call(f"{domain}.enable")

    def receive(self) -> Message:
        while b"\0" not in self.unread:
            chunk = self.replies.read(1 << 20)
            if not chunk:
                raise EOFError("it ended early")
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return dict(json.loads(message))

    def call(self, method: str, **params: object) -> Message:
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.commands.write(json.dumps(request).encode() + b"\0")
        while "id" not in (reply := self.receive()):
            self.events.append(reply)
        if "error" in reply:
            raise OSError(f"{method}: {reply['error']}")
        return dict(reply["result"])

    def heard(self, method: str) -> list[Message]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path) -> None:
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.heard("Page.loadEventFired"):
            self.events.append(self.receive())


class BrowserError(Exception):
    """Chromium failed. The message has all that it printed."""


def find_chromium() -> str:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or sys.exit("no chromium on the PATH")


@contextmanager
def chromium(program: list[str], work: Path) -> Iterator[Browser]:
    # Chromium reads commands from descriptor 3 and replies on 4.
    plumbing = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
    command = [*plumbing, *program, *FLAGS, f"--user-data-dir={work / 'profile'}"]
    log = work / "chromium.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, bufsize=0, stdin=PIPE, stdout=PIPE, stderr=errors) as process,
    ):
        assert process.stdin and process.stdout
        try:
            yield Browser(process.stdin, process.stdout)
        except (EOFError, OSError) as error:
            printed = log.read_text(errors="replace")
            raise BrowserError(f"{program[0]}: {error}. It printed:\n{printed}") from error
        finally:
            process.terminate()


def failure_is_explained(work: Path) -> bool:
    """Whether the words of a browser that cannot start reach the person who reads this test."""
    try:
        with chromium(["sh", "-c", "echo No usable sandbox >&2"], work):
            return False
    except BrowserError as error:
        return "No usable sandbox" in str(error)


def time_out(*_: object) -> None:
    raise TimeoutError("it does not answer")


def write_report(program: Path, work: Path) -> tuple[Path, int]:
    """The page for the committed results and one with a hostile title, and their number."""
    out = work / "results"
    for record in ROOT.glob("results/*/run.toml"):
        shutil.copytree(record.parent, out / record.parent.name)
    config = shutil.copy(ROOT / "configs/fig2.toml", work / "a <b> & 'c'.toml")
    title = f"title={json.dumps(HOSTILE)}"
    subprocess.run([program, config, "--quiet", "--out", out, "--set", title], check=True)
    subprocess.run([program, "report", "--quiet", out], check=True, cwd=ROOT)
    # Moved away from the results, it must still be whole.
    return (out / "index.html").rename(work / "index.html"), len(list(out.iterdir()))


def faults(browser: Browser, page: Path, count: int, view: str) -> list[str]:
    width, medium = VIEWS[view]
    screen = {"width": width, "height": 1600, "deviceScaleFactor": 1, "mobile": view == "phone"}
    browser.call("Emulation.setDeviceMetricsOverride", **screen)
    browser.call("Emulation.setEmulatedMedia", media=medium)
    browser.open(page)
    seen = browser.call("Runtime.evaluate", expression=MEASURE, returnByValue=True)
    seen = seen["result"]["value"]
    urls = [event["request"]["url"] for event in browser.heard("Network.requestWillBeSent")]
    expectations = {
        "it loads itself alone": [u for u in urls if not u.startswith("data:")] == [page.as_uri()],
        "the browser has no complaint": not browser.heard("Log.entryAdded"),
        "it does not scroll sideways": seen["width"] <= width,
        "every figure shows": seen["figures"] == count,
        "every experiment has all its parts": seen["tables"] == count,
        "a hostile title stays text": HOSTILE in seen["titles"] and seen["scripts"] == 0,
        "every link leads somewhere": seen["lost_links"] == 0,
        "paper has every table whole": medium == "screen" or seen["clipped"] + seen["folded"] == 0,
        "tables can be read": seen["type"] >= (12 if medium == "screen" else 7),
    }
    del seen["titles"]
    return [f"{view}: not so that {what}: {seen}" for what, met in expectations.items() if not met]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the boolearn to test")
    parser.add_argument("--keep", type=Path, help="a folder for screenshots and the printed page")
    args = parser.parse_args()
    signal.signal(signal.SIGALRM, time_out)
    signal.alarm(600)
    found: list[str] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        page, count = write_report(args.program.resolve(), Path(work))
        if not failure_is_explained(Path(work)):
            found.append("a browser's own errors are lost")
        with chromium([find_chromium()], Path(work)) as browser:
            for view in VIEWS:
                found += faults(browser, page, count, view)
                if args.keep:
                    args.keep.mkdir(parents=True, exist_ok=True)
                    paper = view == "paper"
                    image = browser.call("Page.printToPDF" if paper else "Page.captureScreenshot")
                    file = args.keep / f"{view}.{'pdf' if paper else 'png'}"
                    file.write_bytes(base64.b64decode(image["data"]))
    if found:
        sys.exit("\n".join(found))
    print(f"the report of {count} experiments reads well on: {', '.join(VIEWS)}")


if __name__ == "__main__":
    main()
