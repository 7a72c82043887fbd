"""Builds the self-contained app, tests it, and packs it. `packaging/run.py build` runs this."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from json import loads
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from notices import write_licences
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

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


def try_out(work: Path, app: Path) -> None:
    """Away from the checkout, and through each library that only some commands load."""
    samples = HERE.parent / "resources" / "samples"
    environment = {**os.environ, "FLAGBOSS_HOME": str(work / "home")}
    for args in (
        ["selftest"],
        ["odds", "worker"],
        ["check", str(samples / "waa-grimfang.txt")],
        ["campaign", "import", "Trial", str(samples / "campaigns" / "past-results.csv")],
        ["campaign", "export", "Trial", "-o", "trial.xlsx"],
        ["backup", "trial.zip"],
        ["restore", "trial.zip"],
    ):
        print(f"== flagboss {' '.join(args[:2])}", flush=True)
        subprocess.run(
            [str(app / COMMAND), *args], cwd=work, env=environment, stdin=subprocess.DEVNULL, check=True
        )
    try_serving(str(app / COMMAND), work, environment)


def try_serving(program: str, work: Path, environment: dict[str, str]) -> None:
    print("== flagboss serve", flush=True)
    command = [program, "serve", "--demo", "--host", "127.0.0.1", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=work, env=environment, stdout=subprocess.PIPE) as server:
        try:
            if not (line := server.stdout and server.stdout.readline()):
                raise subprocess.CalledProcessError(1, command)
            home = loads(line)["spectator"].partition("#")[0]
            for file in ("", "static/main.js", "theme.json"):
                build_opener(ProxyHandler({})).open(home + file, timeout=30).close()
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="packaging/run.py build", description="Build the app for this system."
    )
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "dist", help="default: dist")
    folder = parser.parse_args().folder.resolve()
    app = folder / f"flagboss-{version('flagboss')}-{SYSTEM}-{platform.machine().lower()}"
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="flagboss-build-") as work:
        try:
            build(Path(work), app)
            try_out(Path(work), app)
        except subprocess.CalledProcessError as error:
            sys.exit(f"The build failed at: {' '.join(error.cmd)}")
    # Outside Windows the app holds links, which a zip would lose.
    archive = shutil.make_archive(str(app), "zip" if SYSTEM == "windows" else "gztar", folder, app.name)
    print(f"Built {archive}")


if __name__ == "__main__":
    main()
