"""`flagboss backup`."""

from argparse import Namespace

from flagboss.paths import DATABASE, data_folder
from flagboss.store.backups.archive import write_backup
from flagboss.store.database import Store, utc_now
from flagboss.store.faults import Unwritable


def run(args: Namespace) -> int:
    folder = data_folder()
    try:
        Store(folder).close()
    except Unwritable:
        # A full disk is when a backup to another one is most needed.
        if not (folder / DATABASE).exists():
            raise
    label = write_backup(folder, args.file, utc_now())
    print(f"Backed up {label.holds} to {args.file}")
    return 0
