"""What a skirmish leaves in a campaign: who fought, and who fell to whom."""

from flagboss.content.skirmish import MODELS
from flagboss.rules.campaign.records import SIDES, Detail, Fighter, Kill
from flagboss.rules.core.words import same_name
from flagboss.rules.skirmish.state import Battle, Unit


def detail(battle: Battle) -> Detail:
    ids = {who: same_name(f"{battle.sides[unit.side]}/{unit.name}") for who, unit in battle.units.items()}
    units = battle.units.values()
    return Detail(
        fighters=tuple(_fighter(unit, ids[unit.id]) for unit in units),
        kills=tuple(_kill(unit, ids) for unit in units if unit.models_lost),
    )


def _fighter(unit: Unit, fighter_id: str) -> Fighter:
    return Fighter(
        id=fighter_id,
        side=SIDES[unit.side],
        name=unit.name,
        kind=unit.card.name,
        models=unit.figures.get(MODELS, 1),
        state=f"{unit.left} of {unit.most} {unit.card.track} left" if unit.lost else "",
    )


def _kill(unit: Unit, ids: dict[str, str]) -> Kill:
    turn, by = unit.last_hurt
    return Kill(
        side=SIDES[unit.side],
        what=unit.card.name,
        count=unit.models_lost,
        victim=ids[unit.id],
        fatal=not unit.left,
        by=ids.get(by, ""),
        turn=turn,
    )
