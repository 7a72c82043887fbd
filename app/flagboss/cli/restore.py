"""`flagboss restore`."""

from argparse import Namespace

from flagboss.cli.common import print_plainly
from flagboss.paths import data_folder
from flagboss.store.backups.restoring import restore


def run(args: Namespace) -> int:
    restored = restore(data_folder(), args.file)
    print(f"Restored {restored.label.holds} from {args.file}")
    print(f"What it replaced is kept in {restored.replaced}")
    if restored.renamed:
        print_plainly(["Renamed to suit this system:", *restored.renamings])
    if restored.damaged:
        print(f"The damaged database is kept in {restored.damaged}")
    return 0
