"""Chooses the booklet that was asked for, and writes it."""

from argparse import Namespace
from pathlib import Path

from flagboss.cli.common import players_content, warn
from flagboss.sheets.epic.datacard import blank_card
from flagboss.sheets.layout.booklet import Booklet
from flagboss.sheets.layout.paper import chosen_paper
from flagboss.sheets.pdf import write_pdf
from flagboss.startup import late


def run(args: Namespace) -> int:
    if warning := write_pdf(_booklet(args.what, args.output), chosen_paper(args.paper), args.output):
        warn(f"{args.output}: {warning}")
    return 0


def _booklet(what: str, output: Path) -> Booklet:
    content = players_content()
    for card in content.datacards:
        if card.lower() == "-".join(what.lower().split()):
            return blank_card(content, card)
    if what.lower() == "square-grid":
        return late.square_grid_cards()
    if what.lower() == "old-world":
        return late.old_world_cards()
    return late.booklet_of_file(content, Path(what), output)
