"""`flagboss print`."""

import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from flagboss.cli.common import players_content, warn
from flagboss.cli.other_cards import OTHER_CARDS
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.files.decoding import read_bytes
from flagboss.paths import data_folder
from flagboss.sheets.epic.datacard import blank_card
from flagboss.sheets.layout.booklet import Booklet
from flagboss.sheets.layout.paper import chosen_paper
from flagboss.sheets.pdf import write_pdf

if TYPE_CHECKING:
    from flagboss.rules.epic.army import Army
    from flagboss.sheets.epic.packs import Records


def run(args: Namespace) -> int:
    content = players_content()
    card = next(
        (each for each in content.datacards if each.lower() == "-".join(args.what.lower().split())), None
    )
    if not card and args.what.lower() in OTHER_CARDS:
        booklet = OTHER_CARDS[args.what.lower()]()
    else:
        booklet = blank_card(content, card) if card else _army_pack(content, Path(args.what), args.output)
    if warning := write_pdf(booklet, chosen_paper(args.paper), args.output):
        warn(f"{args.output}: {warning}")
    return 0


def _army_pack(content: Content, file: Path, output: Path) -> Booklet:
    # Imported here, because a blank card needs neither the readers nor the rules.
    from flagboss.exchange.clan_wars import is_tribe_text
    from flagboss.exchange.files import read_army_data
    from flagboss.sheets.epic.packs import army_pack

    # Unlike Path.exists, these answer for a name that is too long or cannot be looked up.
    if not os.path.exists(file):  # noqa: PTH110
        raise BadInput(
            f"{file}: no such file, and not one of the cards: {', '.join(sorted(content.datacards))}"
        )
    if os.path.exists(output) and output.samefile(file):  # noqa: PTH110
        raise BadInput(f"{output}: the PDF would replace the army file itself")
    data = read_bytes(file)
    if is_tribe_text(data):
        from flagboss.cli import tribe

        return tribe.booklet(data, file)
    army = read_army_data(data, content, str(file)).army
    return army_pack(content, army, _records(army))


def _records(army: "Army") -> "Records":
    """Where two machines could be meant, the card is left for a pencil."""
    from flagboss.store.folder import DATABASE

    named = {fit.id: fit.name for fit in army.machines() if fit.name}
    if not named or not os.path.exists(data_folder() / DATABASE):  # noqa: PTH110
        return {}
    from flagboss.sheets.epic.service import printed_records
    from flagboss.store.campaigns.careers import careers_of

    try:
        careers = careers_of(data_folder(), army)
    except BadInput as error:
        warn(f"left the service records blank: {error}")
        return {}
    for fit_id, alike in careers.items():
        if len(alike) > 1:
            warn(f"left the service record of {named[fit_id]!r} blank: {len(alike)} machines have that name")
    return printed_records({fit_id: alike[0] for fit_id, alike in careers.items() if len(alike) == 1})
