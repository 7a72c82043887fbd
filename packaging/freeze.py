"""Builds the self-contained app, tests it, and packs it. `packaging/run.py build` runs this."""

import argparse
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from json import loads
from pathlib import Path
from tempfile import TemporaryDirectory

from notices import write_licences
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from try_out import WINDOW_HELP, try_out

HERE = Path(__file__).resolve().parent
ICON = HERE.parent / "resources" / "icon.svg"
ICON_PIXELS = 1024
SYSTEM, COMMAND = {
    "win32": ("windows", "flagboss-cli.exe"),
    "darwin": ("macos", "Flagboss.app/Contents/MacOS/flagboss"),
}.get(sys.platform, ("linux", "flagboss"))


def draw_icon(file: Path) -> None:
    """PyInstaller makes each system's own kind of icon from this."""
    image = QImage(ICON_PIXELS, ICON_PIXELS, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    QSvgRenderer(str(ICON)).render(painter)
    painter.end()
    image.save(str(file))


def build(work: Path, app: Path) -> None:
    draw_icon(work / "flagboss.png")
    places = ["--distpath", str(work / "dist"), "--workpath", str(work / "build")]
    spec = str(HERE / "flagboss.spec")
    subprocess.run([sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places, spec], check=True)
    shutil.rmtree(app, ignore_errors=True)
    if SYSTEM == "macos":
        app.mkdir()
        shutil.move(work / "dist" / "Flagboss.app", app)
    else:
        shutil.move(work / "dist" / "flagboss", app)
    if SYSTEM == "linux":
        shutil.copytree(HERE / "linux", app, dirs_exist_ok=True)
        shutil.copy(ICON, app / "flagboss.svg")
    write_licences(app / "licences", map(Path, loads((work / "sources.json").read_text(encoding="utf-8"))))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="packaging/run.py build", description="Build the app for this system."
    )
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "dist", help="default: dist")
    parser.add_argument("--window", action="store_true", help=WINDOW_HELP)
    args = parser.parse_args()
    folder = args.folder.resolve()
    app = folder / f"flagboss-{version('flagboss')}-{SYSTEM}-{platform.machine().lower()}"
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="flagboss-build-") as work:
        try:
            build(Path(work), app)
        except subprocess.CalledProcessError as error:
            sys.exit(f"The build failed at: {' '.join(error.cmd)}")
    try_out(app / COMMAND, args.window)
    # Outside Windows the app holds links, which a zip would lose.
    archive = shutil.make_archive(str(app), "zip" if SYSTEM == "windows" else "gztar", folder, app.name)
    print(f"Built {archive}")


if __name__ == "__main__":
    main()
