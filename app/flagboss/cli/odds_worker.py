"""`flagboss odds worker` checks that the process which works out long odds can start and stop."""

from argparse import Namespace

from flagboss.rules.epic.odds.worker import start_worker


def run(args: Namespace) -> int:
    process, pipe = start_worker()
    pipe.close()
    process.join()
    return 0 if process.exitcode == 0 else 1
