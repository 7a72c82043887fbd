"""The streams that Windows gives a program, and what a player is told when there are none."""

import ctypes
import errno
import io
import os
import subprocess
import sys
import tomllib
from pkgutil import resolve_name
from types import SimpleNamespace

import pytest

from flagboss import system_libraries
from flagboss.cli import app, console
from flagboss.cli.main import main
from flagboss.errors import BadInput
from flagboss.startup import tuning
from tests.tablet import ROOT, python


def failing(error):
    def fail(*_):
        raise error

    return fail


def test_on_windows_redirected_output_is_utf_8(monkeypatch):
    monkeypatch.setattr(console, "WINDOWS", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stderr", file := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["check", "Орки.txt"]) == 2
    file.flush()
    assert "Орки.txt".encode() in file.buffer.getvalue()


def test_a_command_runs_with_no_streams(monkeypatch):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert (main(["units"]), main(["check", "missing.txt"])) == (0, 2)
    sys.stdout.close()
    sys.stderr.close()


def test_the_window_has_a_launcher_that_opens_no_console():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert resolve_name(project["gui-scripts"]["flagboss-window"]) is main


def test_a_reader_that_leaves_early_is_no_error():
    with python("-m", "flagboss", "units") as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == ("", 0)


def test_on_windows_an_invalid_argument_is_a_closed_pipe_only_if_the_pipe_is_closed(monkeypatch):
    monkeypatch.setattr(console, "WINDOWS", True)
    invalid, (reader, writer) = OSError(errno.EINVAL, "Invalid argument"), os.pipe()
    with os.fdopen(writer, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert not console.is_closed_pipe(invalid)
        os.close(reader)
        assert console.is_closed_pipe(invalid)


@pytest.fixture
def shown(monkeypatch):
    """The arguments of each system box or notification, in a program started from an icon."""
    calls = []
    windows = SimpleNamespace(user32=SimpleNamespace(MessageBoxW=lambda *args: calls.append(args)))
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: calls.append(command))
    monkeypatch.setattr(sys, "__stderr__", None)
    monkeypatch.setattr(system_libraries, "advice", lambda window: None)
    return calls


@pytest.mark.parametrize("system", ["win32", "darwin", "linux"])
def test_a_player_with_no_terminal_is_told_that_qt_did_not_load(shown, monkeypatch, capsys, system):
    monkeypatch.setattr("flagboss.cli.alert.sys", SimpleNamespace(**vars(sys) | {"platform": system}))
    monkeypatch.setattr(tuning, "import_qt", failing(ImportError("DLL load failed")))
    with pytest.raises(SystemExit, match="DLL load failed") as ending:
        main([])
    (call,) = shown
    assert str(ending.value) in call


def test_a_player_with_no_terminal_is_told_that_the_data_folder_is_stuck(shown, monkeypatch, capsys):
    monkeypatch.setattr(app, "data_folder", failing(BadInput("Could not move your data")))
    assert main([]) == 2
    assert "Could not move your data" in shown[0]
