#!/usr/bin/env python3
"""Set up Flagboss in this checkout's .venv, then run it.

    python3 packaging/run.py [ARGS]         open the app, or run `flagboss ARGS`
    python3 packaging/run.py test [ARGS]    run pytest
    python3 packaging/run.py lint           check style, types and imports
    python3 packaging/run.py bench [PART]   measure the speed budgets
    python3 packaging/run.py build [FOLDER] build the self-contained app

Python 3.6 must be able to parse this file, so that it gets as far as the version check.
"""

import hashlib
import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Flagboss needs Python 3.11 or newer, and this is {sys.version_info[0]}.{sys.version_info[1]}. "
        "Install a newer Python and run this command with it."
    )

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = sys.platform == "win32"


class SetupError(Exception):
    """Something the user has to put right. The message says what."""


def say(message: str) -> None:
    # Standard output belongs to the command, whose JSON may be piped somewhere.
    print(message, file=sys.stderr, flush=True)


class Environment:
    """A checkout's .venv, with a record of what was last installed in it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.record = self.folder / "flagboss-install.json"
        self.unfinished = self.folder / "flagboss-install.unfinished"
        self.python = self.program("python")

    def program(self, name: str) -> str:
        return str(self.folder / "Scripts" / f"{name}.exe" if WINDOWS else self.folder / "bin" / name)

    def prepare(self, extra: str = "") -> bool:
        """Bring the environment up to date, adding `extra` to those it has. True if that took an install."""
        installed = self._installed()
        # A venv's scripts hold absolute paths, so one that has moved is made again.
        moved = installed.get("root", str(self.root)) != str(self.root)
        if moved or self.unfinished.exists() or not self._works():
            self._create()
            installed = {}
        extras = ",".join(sorted({extra, *str(installed.get("extras", "")).split(",")} - {""}))
        wanted: dict[str, object] = {"root": str(self.root), "requirements": self._digest(), "extras": extras}
        if installed == wanted:
            return False
        self._install(extras)
        self.record.write_text(json.dumps(wanted), encoding="utf-8")
        return True

    def has_system_libraries(self, window: bool) -> bool:
        """Have the app name the libraries that Qt lacks, if any."""
        if sys.platform != "linux":
            return True
        flags = ["--window"] if window else []
        return subprocess.call([self.python, "-m", "flagboss.system_libraries", *flags]) == 0

    def _installed(self) -> dict[str, object]:
        try:
            record = json.loads(self.record.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            return {}
        return record if isinstance(record, dict) else {}

    def _digest(self) -> str:
        files = (self.root / "pyproject.toml", self.root / "constraints.txt")
        return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()

    def _works(self) -> bool:
        # pip also goes missing when the system's Python is upgraded beneath the venv.
        probe = [self.python, "-I", "-c", "import pip, sys; sys.exit(sys.version_info < (3, 11))"]
        try:
            return subprocess.call(probe, stderr=subprocess.DEVNULL) == 0
        except OSError:
            return False

    def _create(self) -> None:
        if importlib.util.find_spec("ensurepip") is None:
            raise SetupError(
                "This Python cannot make a virtual environment. On Debian or Ubuntu, run:\n"
                "    sudo apt install python3-venv"
            )
        say(f"Making {self.folder}")
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(self.folder)], stdout=sys.stderr):
            raise SetupError(f"Could not make {self.folder}. The reason is above.")

    def _install(self, extras: str) -> None:
        say("Installing what Flagboss needs. The first time takes a minute or two.")
        pip = [self.python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        target = ["--constraint", "constraints.txt", "--editable", f".[{extras}]" if extras else "."]
        # An interrupted pip can leave half a package that it later takes for a whole one.
        self.unfinished.touch()
        status = subprocess.call([*pip, *target], cwd=self.root, stdout=sys.stderr)
        if status >= 0:  # Negative means killed by a signal.
            self.unfinished.unlink()
        if status:
            raise SetupError(
                "The install failed, for the reason above. It needs the internet and about 1 GB of disk. "
                "Run the same command to try again."
            )


def hand_over(command: list[str]) -> int:
    """Become `command` where the system allows it, so that signals reach the app itself."""
    if not WINDOWS:
        os.execv(command[0], command)
    return subprocess.call(command)


def run_app(venv: Environment, args: list[str]) -> int:
    installed = venv.prepare()
    # Commands such as `print` work without Qt, so they are told once and never stopped.
    if (installed or not args) and not venv.has_system_libraries(window=True) and not args:
        return 1
    return hand_over([venv.python, "-m", "flagboss", *args])


def run_offscreen(venv: Environment, args: list[str]) -> int:
    venv.prepare("test")
    platform = os.environ.get("QT_QPA_PLATFORM") or "offscreen"
    if not venv.has_system_libraries(window=platform != "offscreen"):
        return 1
    return subprocess.call(
        [venv.python, *args], cwd=venv.root, env={**os.environ, "QT_QPA_PLATFORM": platform}
    )


def run_lint(venv: Environment) -> int:
    venv.prepare("test")
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
    failed = [
        " ".join(check)
        for check in checks
        if subprocess.call([venv.program(check[0]), *check[1:]], cwd=venv.root)
    ]
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def run_build(venv: Environment, args: list[str]) -> int:
    venv.prepare("build")
    # A library that is missing here would be missing from the app.
    if not venv.has_system_libraries(window=True):
        return 1
    return subprocess.call([venv.python, str(venv.root / "packaging" / "freeze.py"), *args])


def main(args: list[str], root: Path = ROOT) -> int:
    venv = Environment(root)
    command = args[0] if args else None
    try:
        if command == "test":
            return run_offscreen(venv, ["-m", "pytest", "-n", "auto", *args[1:]])
        if command == "bench":
            return run_offscreen(venv, ["-m", "tests.benchmarks.budgets", *args[1:]])
        if command == "lint":
            return run_lint(venv)
        if command == "build":
            return run_build(venv, args[1:])
        return run_app(venv, args)
    except (SetupError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
