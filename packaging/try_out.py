"""Tries an installed or built Flagboss in a scratch folder, where it can find nothing of the checkout's.

python packaging/try_out.py PROGRAM [--window]
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "resources" / "samples"
SERVED = {"static": ROOT / "app" / "flagboss" / "web" / "static", "fonts": ROOT / "resources" / "fonts"}
COMMANDS = (
    ["selftest"],
    ["print", "great-gargant", "-o", "trial.pdf"],
    ["odds", "worker"],
    ["check", str(SAMPLES / "waa-grimfang.txt")],
    ["campaign", "import", "Trial", str(SAMPLES / "campaigns" / "past-results.csv")],
    ["campaign", "export", "Trial", "-o", "trial.xlsx"],
    ["backup", "trial.zip"],
    ["restore", "trial.zip"],
)
"""Between them they load each library that only some commands need."""
PATIENCE_SECONDS = 300
WINDOW_HELP = "also open the window, which needs a screen"


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"The trial failed: {failure}")


class Trial:
    """A program, with a new data folder."""

    def __init__(self, program: Path, folder: Path) -> None:
        folder.mkdir()
        self.program, self.folder, self.home = program, folder, folder / "home"

    @contextmanager
    def started(self, *args: str) -> Iterator["subprocess.Popen[bytes]"]:
        print(f"== flagboss {' '.join(args[:2])}", flush=True)
        environment = {**os.environ, "FLAGBOSS_HOME": str(self.home), "PYTHONPATH": ""}
        with subprocess.Popen(
            [self.program, *args],
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def run(self, *args: str) -> None:
        with self.started(*args) as process:
            said, _ = process.communicate(timeout=PATIENCE_SECONDS)
        require(process.returncode == 0, f"exit status {process.returncode}\n{said.decode(errors='replace')}")


def try_commands(trial: Trial) -> None:
    for args in COMMANDS:
        trial.run(*args)
    require((trial.folder / "trial.pdf").read_bytes().startswith(b"%PDF-"), "print wrote no PDF")


def try_serving(trial: Trial) -> None:
    with trial.started("serve", "--demo", "--host", "127.0.0.1", "--port", "0", "--json") as server:
        line = server.stdout.readline() if server.stdout else b""
        require(line, "serve gave no links")
        asyncio.run(asyncio.wait_for(_join(*json.loads(line)["both"].split("#")), PATIENCE_SECONDS))


async def _join(address: str, key: str) -> None:
    """Fetches all that a browser would, and answers the demo's first question."""
    files = {"/": SERVED["static"] / "index.html", "/icon.svg": ROOT / "resources" / "icon.svg"}
    for name, folder in SERVED.items():
        found = (file for file in folder.rglob("*.*") if file.suffix != ".txt")
        files |= {f"/{name}/{file.relative_to(folder).as_posix()}": file for file in found}
    async with aiohttp.ClientSession(address) as session:
        for route, file in files.items():
            served = await (await session.get(route)).read()
            require(served == file.read_bytes(), f"{route} is missing, or is not this checkout's")
        require((await session.get("/theme.json")).ok, "/theme.json is missing")
        async with session.ws_connect("/socket") as peer:
            await peer.send_json({"type": "hello", "key": key})
            welcome, pages = await peer.receive_json(), await peer.receive_json()
            tap = next(each["tap"] for each in _controls(pages["panes"]) if each["spoken"] == "Answer 1")
            await peer.send_json({"type": "tap", "session": welcome["session"], "n": 0, "tap": tap})
            while (answer := await peer.receive_json())["type"] == "pages":
                pass
            require(answer["type"] == "done", f"a tap was answered with {answer}")


def _controls(node: object) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and "tap" in node:
        yield node
    elif isinstance(node, dict | list):
        for each in node.values() if isinstance(node, dict) else node:
            yield from _controls(each)


def try_window(trial: Trial) -> None:
    """A second launch ends well only once the first one's window is up and has answered it."""
    with trial.started("--demo") as window:
        while window.poll() is None and not (trial.home / "flagboss.db").exists():
            time.sleep(0.1)
        require(window.poll() is None, "the window did not open")
        trial.run()
        require(window.poll() is None, "the window did not stay open")


def try_out(program: Path, window: bool) -> None:
    with TemporaryDirectory(prefix="flagboss-trial-", ignore_cleanup_errors=True) as scratch:
        for check in (try_commands, try_serving, *([try_window] if window else [])):
            check(Trial(program, Path(scratch) / check.__name__))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Try an installed or built Flagboss.")
    parser.add_argument("program", type=Path, help="the flagboss command")
    parser.add_argument("--window", action="store_true", help=WINDOW_HELP)
    arguments = parser.parse_args()
    try_out(arguments.program.resolve(), arguments.window)
