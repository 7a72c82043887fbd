"""The standard streams, which differ by system, and which a program opened from an icon may lack."""

import errno
import io
import os
import sys

WINDOWS = sys.platform == "win32"


def prepare_streams() -> None:
    """Makes sure that both streams exist and can take any letter."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file its old code page, which lacks even a minus sign.
            old_code_page = WINDOWS and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if old_code_page else None, errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Whether the error means that the output's reader, such as `head`, has all that it wants."""
    if WINDOWS and error.errno == errno.EINVAL:
        # Windows gives that number to much else, so the pipe itself is asked.
        try:
            os.write(sys.stdout.fileno(), b"\n")
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


def drop_output() -> None:
    """Keeps Python from trying the closed pipe again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
