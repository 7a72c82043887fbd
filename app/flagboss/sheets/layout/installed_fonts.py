"""Where to look for a character that the bundled fonts lack."""

import os
from pathlib import Path

BROAD = (
    "dejavusans.",
    "notosans-regular",
    "segoeui.",
    "arial unicode",
    "arial.",
    "seguisym",
    "droidsansfallback",
)
STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "medium")
MOST = 60
"""Each one tried is read whole, and some computers have thousands."""


def installed_fonts() -> list[Path]:
    """Upright TrueType files: those known to cover much, then the biggest, which cover most."""
    home = Path.home()
    folders = [
        *map(Path, ("/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts", "/System/Library/Fonts")),
        *(home / each for each in (".fonts", ".local/share/fonts", "Library/Fonts")),
        home / "AppData/Local/Microsoft/Windows/Fonts",
        Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
    ]
    files = [path for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]") if path.is_file()]
    upright = [path for path in files if not any(word in path.name.lower() for word in STYLED)]
    upright.sort(key=lambda path: (not path.name.lower().startswith(BROAD), -path.stat().st_size, path))
    return upright[:MOST]
