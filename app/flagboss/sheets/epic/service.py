"""Epic's part in a campaign's paper: kill marks on the datacards, and the final cards of a report."""

from collections.abc import Mapping
from dataclasses import replace

from flagboss.content.model.datacards import Datacard
from flagboss.rules.campaign.records import SIDES
from flagboss.rules.campaign.service import Service
from flagboss.rules.campaign.story import Report
from flagboss.rules.epic.battle.state import Battle
from flagboss.sheets.art import PICTURE_SIZE, picture, silhouette
from flagboss.sheets.campaign.report import battle_report
from flagboss.sheets.drawing import Shape, placed
from flagboss.sheets.epic.packs import Records, machine_card
from flagboss.sheets.epic.subject import ServiceRecord
from flagboss.sheets.layout.blocks import Block, Room, Strip
from flagboss.sheets.layout.booklet import Booklet

PARADE_HEIGHT, MOST_ON_PARADE = 66, 4


def printed_records(records: Mapping[str, Service]) -> Records:
    return {key: ServiceRecord(len(each.battles), tuple(each.titans)) for key, each in records.items()}


def portrait(card: Datacard) -> tuple[tuple[Shape, ...], tuple[float, float, float, float]]:
    """A machine's shapes, and the x, y, width and height that they lie in."""
    if not card.views:
        return picture(card.figure or card.unit), (0, 0, *PICTURE_SIZE)
    front = card.views[0]
    return silhouette(card.figure, front), (-0.3, -0.5, len(front.grid[0]) + 0.6, len(front.grid) + 0.6)


def epic_report(report: Report, battle: Battle) -> Booklet:
    records = printed_records(report.records)
    cards = (machine_card(battle, each.id, True, records).sections[0] for each in battle.machines)
    parades = [_parade([each.card for each in battle.machines if each.side == side]) for side in SIDES]
    return battle_report(report, [replace(card, under="Final datacards") for card in cards], parades)


def _parade(cards: list[Datacard]) -> Block:
    """A side's war machines, shoulder to shoulder."""
    portraits = [portrait(card) for card in cards[:MOST_ON_PARADE]]

    def block(room: Room) -> list[Strip]:
        aspect = sum(width / height for _, (_, _, width, height) in portraits)
        tall = min(PARADE_HEIGHT, room.width / (aspect or 1))
        across = (room.width - aspect * tall) / 2
        shapes: list[Shape] = []
        for drawing, (x, y, width, height) in portraits:
            scale = tall / height
            shapes += placed(drawing, across - x * scale, PARADE_HEIGHT - tall - y * scale, scale)
            across += width * scale
        return [Strip(tuple(shapes), PARADE_HEIGHT + 4)]

    return block
