"""The chronicle's part on what carried on between battles."""

from collections.abc import Iterator

from flagboss.content.model.figures import signed
from flagboss.rules.campaign.aftermath import Force
from flagboss.rules.campaign.options import OURS
from flagboss.rules.campaign.records import day
from flagboss.rules.campaign.season import Season
from flagboss.sheets.campaign.parts import BODY, bullet
from flagboss.sheets.layout.blocks import Block, Share, bold, leading, stack, text
from flagboss.sheets.layout.forms import heading, table

ROW, LEDGER_LINES = 13, 30


def between_battles(season: Season) -> Iterator[Block]:
    if grudges := season.book.grudges:
        rows = [
            [bold(each.army, BODY), text(each.wrong, BODY), text(each.reckoning, BODY)] for each in grudges
        ]
        columns = (("Kept by", Share(2)), ("The wrong", Share(5)), ("The reckoning", Share(4)))
        yield stack(heading("The book of grudges"), table(columns, rows, ROW))
    if season.options.has_aftermath:
        yield from (_army(force) for force in season.forces.values())
    if problems := season.problems:
        yield stack(heading("To put right"), *(bullet(each.title) for each in problems), gap=1)
    yield text(OURS, 8)


def _army(force: Force) -> Block:
    supply = f"{force.supply} supply" if force.options.carry_over else ""
    units = [
        bullet(f"{unit.fighter.name}. {'. '.join((*unit.faults, *unit.traits))}.")
        for unit in force.units.values()
        if unit.faults or unit.traits
    ]
    return stack(heading(force.name, supply), *units or [text("Fit to fight.", BODY)], *_ledger(force), gap=2)


def _ledger(force: Force) -> Iterator[Block]:
    shown = force.ledger[-LEDGER_LINES:]
    if len(shown) < len(force.ledger):
        yield leading(text(f"The last {len(shown)} of {len(force.ledger)} lines of its ledger.", 8))
    rows = [
        [
            text(cell, 8.5, lines=1)
            for cell in (day(result.date), result.title, what, signed(supply), str(balance))
        ]
        for result, what, supply, balance in shown
    ]
    if rows:
        yield table(
            (("Date", 56), ("Battle", Share(2)), ("For", Share(3)), ("Supply", 32), ("Left", 24)), rows, 12
        )
