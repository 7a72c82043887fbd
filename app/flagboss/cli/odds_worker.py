"""`flagboss odds worker`, which the app starts. Being a command, it needs no Python beside a packaged app."""

import os
import sys
from argparse import Namespace

from flagboss.rules.epic.odds.worker import serve


def run(args: Namespace) -> int:
    if sys.platform != "win32":
        os.nice(5)
    # By descriptor, as a windowed program on Windows may have no sys.stdin or sys.stdout.
    with open(0, "rb", buffering=0, closefd=False) as questions, open(1, "wb", closefd=False) as answers:
        serve(questions, answers)
    return 0
