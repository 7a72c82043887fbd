"""`flagboss print`."""

import os
from argparse import Namespace
from pathlib import Path

from flagboss.cli.common import players_content, warn
from flagboss.cli.other_cards import OTHER_CARDS
from flagboss.content.library import Content
from flagboss.content.text import read_bytes
from flagboss.errors import BadInput
from flagboss.sheets.booklet import Booklet
from flagboss.sheets.epic.datacard import blank_card
from flagboss.sheets.paper import chosen_paper
from flagboss.sheets.pdf import write_pdf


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
    return army_pack(content, read_army_data(data, content, str(file)).army)
