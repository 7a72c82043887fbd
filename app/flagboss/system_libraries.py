"""Names the Linux libraries that Qt needs and pip cannot install.

Without them Qt fails to import, or aborts the process with a message about plugins. This module therefore
never imports PySide6, and needs no installed package.
"""

import importlib.util
import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from flagboss.startup import libraries

# Library: (Debian and Ubuntu package, Arch package). dnf and zypper find a package by its library's name.
_PACKAGES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libOpenGL.so.0": ("libopengl0", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libstdc++.so.6": ("libstdc++6", "gcc-libs"),
    "libwayland-client.so.0": ("libwayland-client0", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
    "libwayland-egl.so.1": ("libwayland-egl1", "wayland"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libz.so.1": ("zlib1g", "zlib"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}

# What each platform plugin needs beyond QtGui.
_PLUGIN_LIBRARIES = {
    "xcb": [name for name in _PACKAGES if "xcb" in name or "-x11" in name],
    "wayland": ["libwayland-client.so.0", "libwayland-cursor.so.0"],
}
_MODULES = ("QtGui", "QtWidgets", "QtPrintSupport")
_NO_SCREEN = (
    "Flagboss cannot open a window: neither DISPLAY nor WAYLAND_DISPLAY is set. Start it from a desktop."
)


def advice(window: bool) -> str | None:
    """Say which libraries are missing and how to install them, or return None.

    Drawing off screen needs fewer than opening a `window` does.
    """
    folder = _pyside_folder() if sys.platform == "linux" else None
    if folder is None:
        return None
    missing = _unresolved(path for module in _MODULES for path in folder.glob(f"{module}.*so"))
    if window:
        plugins = folder / "Qt" / "plugins" / "platforms"
        needs = [_unresolved(plugins.glob(f"libq{name}*.so")) for name in _platforms() or ["xcb"]]
        # Qt falls back from one platform to the next, so one that loads is enough.
        if all(need - missing for need in needs):
            missing |= needs[0]
    return _message(sorted(missing)) if missing else None


def quick_check() -> str | None:
    """Say why creating a QApplication would abort, or return None. Cheap enough for every start."""
    if sys.platform != "linux":
        return None
    platforms = _platforms()
    if not platforms:
        return _NO_SCREEN
    if any(all(map(_loads, _PLUGIN_LIBRARIES.get(name, []))) for name in platforms):
        return None
    # Some builds of Qt bring their own copies, which only ldd sees.
    return advice(window=True)


def _platforms() -> list[str]:
    """The platform plugins that Qt will try and that have a screen to talk to, in Qt's order."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [entry.partition(":")[0].lower() for entry in chosen.split(";") if entry]
    platforms = []
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        platforms.append("wayland")
    if os.environ.get("DISPLAY"):
        platforms.append("xcb")
    return platforms


def _pyside_folder() -> Path | None:
    spec = importlib.util.find_spec("PySide6")
    return Path(spec.origin).parent if spec and spec.origin else None


def _loads(library: str) -> bool:
    try:
        libraries.ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _unresolved(files: Iterable[Path]) -> set[str]:
    paths = [str(file) for file in files]
    if not paths:
        return set()
    try:
        listing = libraries.subprocess.run(
            ["ldd", *paths], capture_output=True, errors="replace", env={**os.environ, "LC_ALL": "C"}
        ).stdout
    except OSError:
        return set()
    return set(re.findall(r"^\s*(\S+) => not found", listing, re.MULTILINE))


def _message(missing: list[str]) -> str:
    lines = [f"Flagboss needs system libraries that are not installed: {', '.join(missing)}."]
    known = [name for name in missing if name in _PACKAGES]
    command = _install_command(known) if known else None
    if command:
        lines += ["Install them with:", f"    {command}"]
    if rest := [name for name in missing if not command or name not in known]:
        lines.append(f"Use your package manager to find and install {', '.join(rest)}.")
    return "\n".join(lines)


def _install_command(missing: list[str]) -> str | None:
    provides = [f"{name}()(64bit)" for name in missing]
    for command, packages in (
        ("apt install", [_PACKAGES[name][0] for name in missing]),
        ("dnf install", provides),
        ("zypper install", provides),
        ("pacman -S", [_PACKAGES[name][1] for name in missing]),
    ):
        if shutil.which(command.split()[0]):
            return f"sudo {command} {' '.join(map(libraries.shlex.quote, sorted(set(packages))))}"
    return None


if __name__ == "__main__":
    sys.exit(advice(window="--window" in sys.argv[1:]))
