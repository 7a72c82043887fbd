# The app as one folder, for all three systems. packaging/freeze.py runs this.
# A folder starts faster than one file, and lets a player replace Qt, as its licence requires.

import json
import re
import sys
from fnmatch import fnmatch
from importlib.metadata import files, version
from pathlib import Path

ROOT, WORK = Path(SPECPATH).parent, Path(DISTPATH).parent
ICON = str(WORK / "flagboss.png")

# Commands, games and the HEIC plug-in are imported by name, which the analysis cannot follow.
MODULES = [
    ".".join(file.relative_to(ROOT / "app").with_suffix("").parts).removesuffix(".__init__")
    for file in sorted((ROOT / "app" / "flagboss").rglob("*.py"))
    if file.stem != "__main__"
]
MODULES += ["pi_heif"]
# tomli's compiled half lies outside its package, under a name that changes with each release.
MODULES += [file.name.partition(".")[0] for file in files("tomli") if "__mypyc." in file.name]
# The stubs list what is imported on first use, and the app reads them as it runs.
STUBS = sorted((ROOT / "app" / "flagboss" / "startup").glob("*.pyi"))
MODULES += re.findall(r"(?m)^(?:from|import) (\S+)", "".join(stub.read_text("utf-8") for stub in STUBS))
# Our libraries import these if they happen to be installed. readline is also under the GPL.
UNUSED_MODULES = [
    "_pytest", "click", "curses", "hypothesis", "mypy", "numpy", "pygments", "pytest", "readline", "rich",
    "setuptools", "tkinter", "PIL.ImageQt", "PySide6.QtOpenGL", "PySide6.QtTest",
]
# Nothing is drawn with OpenGL or fetched from a network. Qt's virtual keyboard is under the GPL alone.
UNUSED_FILES = [
    "*/translations/*", "*/tls/*", "*/networkinformation/*", "*/generic/*", "*/egldeviceintegrations/*",
    "*/xcbglintegrations/*", "*/wayland-graphics-integration-*", "*eglfs*", "*qlinuxfb*", "*qminimalegl*",
    "*qvkkhrdisplay*", "*qvnc*", "*qgtk3*", "*qpdf*", "*virtualkeyboard*", "*qt*quick*", "*qt*qml*",
    "*opengl32sw*",
]
# Every Linux desktop has the rest, and its own copies suit its fonts and drivers.
LINUX_LIBRARIES = [
    "libbz2*", "libcrypto*", "libffi*", "liblzma*", "libsqlite3*", "libssl*", "libxcb-cursor*",
    "libxcb-icccm*", "libxcb-image*", "libxcb-keysyms*", "libxcb-render-util*", "libxcb-util*",
]


def used(found):
    return [
        file for file in found
        if not any(fnmatch(Path(file[0]).as_posix().lower(), unused) for unused in UNUSED_FILES)
    ]


found = Analysis(
    [str(ROOT / "packaging" / "start.py")],
    pathex=[str(ROOT / "app")],
    datas=[(str(ROOT / folder), f"flagboss/_bundled/{folder}") for folder in ("datacards", "resources")]
    + [(str(stub), "flagboss/startup") for stub in STUBS]
    + [(str(ROOT / "app" / "flagboss" / "web" / "static"), "flagboss/web/static")],
    hiddenimports=MODULES,
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    found.exclude_system_libraries(LINUX_LIBRARIES)
binaries, datas = used(found.binaries), used(found.datas)
# The licences to ship are worked out from what went in.
sources = [source for _, source, kind in (*found.pure, *binaries) if source and kind != "SYMLINK"]
(WORK / "sources.json").write_text(json.dumps(sources), encoding="utf-8")

code = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


if sys.platform == "win32":
    # A Windows program either always has a console or can never print, so there are two.
    programs = [program("Flagboss", console=False), program("flagboss-cli", console=True)]
else:
    programs = [program("flagboss", console=sys.platform == "linux")]

folder = COLLECT(*programs, binaries, datas, name="flagboss", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Flagboss.app",
        icon=ICON,
        bundle_identifier="flagboss.Flagboss",
        version=version("flagboss"),
        info_plist={"LSApplicationCategoryType": "public.app-category.board-games"},
    )
