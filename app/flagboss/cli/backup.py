"""`flagboss backup`."""

from argparse import Namespace
from contextlib import closing

from flagboss.paths import data_folder
from flagboss.store.archive import write_backup
from flagboss.store.database import Store


def run(args: Namespace) -> int:
    with closing(Store(data_folder())) as store:
        label = write_backup(store.folder, args.file, store.clock())
    print(f"Backed up {label.holds} to {args.file}")
    return 0
