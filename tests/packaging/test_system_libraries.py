import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from flagboss import system_libraries
from flagboss.system_libraries import advice, quick_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked for libraries")

EGL, CURSOR, WAYLAND = "libEGL.so.1", "libxcb-cursor.so.0", "libwayland-cursor.so.0"
NEEDS = {
    "QtGui.abi3.so": [EGL, "libnew.so.1"],
    "Qt/plugins/platforms/libqxcb.so": [EGL, CURSOR],
    "Qt/plugins/platforms/libqwayland.so": [EGL, WAYLAND],
}


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """An X11 desktop with apt, which lacks the libraries put in `missing`."""
    state = SimpleNamespace(missing=set(), manager="apt", ldd_runs=0)
    for name in NEEDS:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()

    def ldd(command, **_):
        state.ldd_runs += 1
        names = [name for file in command[1:] for name in NEEDS[str(Path(file).relative_to(tmp_path))]]
        lines = [f"\t{name} => {'not found' if name in state.missing else '/lib/' + name}" for name in names]
        return SimpleNamespace(stdout="\n".join(lines))

    monkeypatch.setattr(system_libraries, "_pyside_folder", lambda: tmp_path)
    monkeypatch.setattr(system_libraries, "_loads", lambda name: name not in state.missing)
    monkeypatch.setattr(subprocess, "run", ldd)
    monkeypatch.setattr(system_libraries.shutil, "which", lambda name: name == state.manager)
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", ":0")
    return state


def test_a_complete_machine_passes_the_quick_check_without_ldd(machine):
    assert quick_check() is None
    assert machine.ldd_runs == 0
    assert advice(window=True) is None


@pytest.mark.parametrize(
    ("manager", "expected"),
    [
        ("apt", "sudo apt install libegl1 libxcb-cursor0"),
        ("dnf", "sudo dnf install 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'"),
        ("zypper", "sudo zypper install 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "sudo pacman -S libglvnd xcb-util-cursor"),
        (None, "find and install libEGL.so.1, libxcb-cursor.so.0."),
    ],
)
def test_the_command_suits_the_package_manager(machine, manager, expected):
    machine.missing, machine.manager = {EGL, CURSOR}, manager
    assert advice(window=True).endswith(expected)


def test_a_library_with_no_known_package_is_still_named(machine):
    machine.missing = {EGL, "libnew.so.1"}
    assert "apt install libegl1\nUse your package manager to find and install libnew.so.1" in advice(False)


def test_only_a_window_needs_the_platform_plugin(machine, monkeypatch):
    machine.missing = {CURSOR}
    assert advice(window=False) is None
    assert "libxcb-cursor0" in quick_check()
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert quick_check() is None
    assert advice(window=True) is None


@pytest.mark.parametrize("missing", [CURSOR, WAYLAND])
def test_one_working_platform_is_enough(machine, monkeypatch, missing):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    machine.missing = {missing}
    assert quick_check() is None
    assert advice(window=True) is None


def test_when_neither_works_the_first_choice_is_mended(machine, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    machine.missing = {CURSOR, WAYLAND}
    assert quick_check().endswith("apt install libwayland-cursor0")


def test_copies_that_qt_brings_are_not_reported(machine, monkeypatch):
    monkeypatch.setattr(system_libraries, "_loads", lambda name: False)
    assert quick_check() is None


def test_no_screen_is_explained(machine, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    assert "DISPLAY" in quick_check()


def test_without_ldd_there_is_no_advice(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert advice(window=True) is None


def test_the_real_check_passes_without_importing_qt():
    code = "import sys, flagboss.system_libraries as s; print(s.advice(False), 'PySide6' in sys.modules)"
    app = Path(system_libraries.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=app, text=True) == "None False\n"
