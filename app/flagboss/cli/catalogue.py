"""`flagboss catalogue`."""

from argparse import Namespace
from collections.abc import Sequence

from flagboss.cli.common import print_plainly, write_json
from flagboss.content.model.catalogues import Catalogue
from flagboss.exchange.battlescribe.catalogue import library
from flagboss.paths import data_folder


def run(args: Namespace) -> int:
    folder = data_folder()
    if args.job == "add":
        added = library.add_catalogues(folder, args.files)
        lines = [f"Added {each.name}: {each.summary}" for each in added.catalogues]
        _show(args, added.catalogues, [*lines, *added.notes, *_reports(added.catalogues)])
    elif args.job == "list":
        found = library.list_catalogues(folder)
        none = f"No catalogues yet. Download NetEpic's from {library.WHERE_TO_GET}, and add the zip."
        _show(args, found, [f"{each.name}: {each.summary}" for each in found] or [none])
    elif args.job == "report":
        catalogue = library.catalogue_called(folder, args.name)
        _show(args, [catalogue], [f"{catalogue.name}: {catalogue.summary}", *_reports([catalogue])])
    else:
        catalogue = library.remove_catalogue(folder, args.name)[0]
        _show(args, [catalogue], [f"Removed {catalogue.name}. Its armies are kept until you add it again."])
    return 0


def _reports(catalogues: Sequence[Catalogue]) -> list[str]:
    lines = []
    for catalogue in (each for each in catalogues if each.remarks):
        lines += ["", f"To check in {catalogue.name}:", *(f"  {remark}" for remark in catalogue.remarks)]
    return lines


def _show(args: Namespace, catalogues: Sequence[Catalogue], lines: list[str]) -> None:
    if args.json:
        kept = {"name", "race", "revision", "ranged_weapons", "fired_weapons", "already_shipped", "remarks"}
        write_json(
            [each.model_dump(mode="json", include=kept) | {"cards": each.cards} for each in catalogues]
        )
    else:
        print_plainly(lines)
