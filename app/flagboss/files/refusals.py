"""Says why the system refused a file."""

import errno
import os
import sys

WINDOWS = sys.platform == "win32"


def why_refused(error: OSError) -> str:
    """The system's own words, except for Windows' "Access denied", which stands for several causes."""
    path = error.filename2 or error.filename
    if WINDOWS and error.errno == errno.EACCES and path:
        if os.path.isdir(path):  # noqa: PTH112 - `Path.is_dir` can itself be refused
            return os.strerror(errno.EISDIR)
        if os.access(path, os.W_OK):
            return "it may be open in another program; close it there and try again"
        if error.filename2 and os.access(path, os.F_OK):
            return "it is read-only"
    return error.strerror or str(error)
