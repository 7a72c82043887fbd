"""Says why the window cannot open, without Qt, to a player who has no terminal to read it in."""

import sys
from contextlib import suppress

from flagboss.startup import libraries

TITLE = "Flagboss cannot start"
ERROR_ICON = 0x10
APPLE_SCRIPT = "on run said\ndisplay alert (item 1 of said) message (item 2 of said)\nend run"


def alert(message: str) -> None:
    if sys.platform == "win32":
        if sys.__stderr__ is None:
            libraries.ctypes.windll.user32.MessageBoxW(None, message, TITLE, ERROR_ICON)
    elif not sys.stderr.isatty():
        program = ["osascript", "-e", APPLE_SCRIPT] if sys.platform == "darwin" else ["notify-send"]
        with suppress(OSError):
            libraries.subprocess.run([*program, TITLE, message], capture_output=True)
