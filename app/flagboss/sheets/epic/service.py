"""Epic's part in a campaign's paper: kill marks on the datacards, and the final cards of a report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from flagboss.rules.campaign.aftermath import Force
from flagboss.rules.campaign.condition import Condition
from flagboss.rules.campaign.records import SIDES
from flagboss.rules.campaign.service import Service
from flagboss.rules.campaign.story import Report
from flagboss.rules.epic.battle.state import Battle
from flagboss.sheets.campaign.report import battle_report
from flagboss.sheets.epic.packs import Records, machine_card
from flagboss.sheets.epic.portraits import fitted_portrait, parade
from flagboss.sheets.epic.subject import ServiceRecord
from flagboss.sheets.layout.blocks import Block
from flagboss.sheets.layout.booklet import Booklet

PARADE_HEIGHT, MOST_ON_PARADE = 66, 4


def printed_records(records: Mapping[str, Service], forces: Sequence[Force] = ()) -> Records:
    def conditions(who: str) -> tuple[tuple[str, Condition], ...]:
        return tuple((force.name, force.units[who]) for force in forces if who in force.units)

    unrecorded = {who: ServiceRecord(conditions=conditions(who)) for each in forces for who in each.units}
    return unrecorded | {
        who: ServiceRecord(len(each.battles), tuple(each.titans), conditions(who))
        for who, each in records.items()
    }


def epic_report(report: Report, battle: Battle) -> Booklet:
    records = printed_records(report.records)
    cards = (machine_card(battle, each.id, True, records).sections[0] for each in battle.machines)
    parades = [_parade(battle, side) for side in SIDES]
    return battle_report(report, [replace(card, under="Final datacards") for card in cards], parades)


def _parade(battle: Battle, side: int) -> Block:
    own = [each for each in battle.machines if each.side == side][:MOST_ON_PARADE]
    return parade([fitted_portrait(battle.content, each.spec.fit) for each in own], PARADE_HEIGHT)
