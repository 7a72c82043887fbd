"""A campaign's fixtures, to pin up and fill in."""

from collections.abc import Sequence

from flagboss.rules.campaign.fixtures import Fixture, Round
from flagboss.rules.campaign.records import Campaign, day
from flagboss.rules.core.words import listed, many
from flagboss.sheets.campaign.parts import BODY, masthead
from flagboss.sheets.layout.blocks import Block, Share, bold, stack, text
from flagboss.sheets.layout.booklet import Booklet, Section
from flagboss.sheets.layout.forms import heading, table

ROW = 22
"""Tall enough to write in."""


def fixture_sheet(campaign: Campaign, rounds: Sequence[Round]) -> Booklet:
    how = "paired by standing" if campaign.options.fixtures == "standing" else "everyone against everyone"
    about = f"{many(len(campaign.players), 'player').capitalize()}, {how}"
    page = stack(masthead("Fixtures", campaign.name, about), *map(_round, rounds), gap=13)
    return Booklet(f"{campaign.name} fixtures", (Section("Fixtures", lambda height: page),))


def _round(round_: Round) -> Block:
    byes = f"Bye: {listed(round_.byes)}" if round_.byes else ""
    columns = (("Player", Share()), ("Against", Share()), ("Date", 80), ("Result", Share()))
    rows = [_row(each) for each in round_.fixtures]
    return stack(heading(f"Round {round_.number}"), table(columns, rows, ROW), text(byes, BODY))


def _row(fixture: Fixture) -> list[Block]:
    outcome = (day(fixture.result.date), fixture.result.verdict) if fixture.result else ("", "")
    return [*(bold(name, 11) for name in fixture.players), *(text(each, BODY) for each in outcome)]
