"""What an Epic battle leaves in a campaign: who fought, who fell to whom, and the score by turn."""

from collections import Counter
from collections.abc import Iterator

from flagboss.content.model.library import Content
from flagboss.rules.campaign.records import SIDES, Detail, Fighter, Kill
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.battle.carry_over import fighter_id, new_damage
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.state import Battle, Machine, Piece, opening_state, set_up


def detail(battle: Battle) -> Detail:
    fighters = _fighters(battle)
    scores = (*((first, second) for first, second in battle.vp_by_turn), score.scores(battle))
    machines = (each for each in battle.machines if each.id in fighters)
    return Detail(
        vp_by_turn=scores,
        fighters=tuple(fighters.values()),
        kills=tuple(_kills(battle, fighters)),
        damage=tuple(
            damage for each in machines for damage in new_damage(battle, each, fighters[each.id].id)
        ),
    )


def fighters_of(content: Content, army: Army) -> list[Fighter]:
    """An army's fighters for a battle on paper: as side 0, with the ids that they have in the app."""
    fresh = _fighters(opening_state(content, set_up(content, army, Army())))
    return [each.model_copy(update={"state": ""}) for each in fresh.values()]


def _fighters(battle: Battle) -> dict[str, Fighter]:
    fighters: dict[str, Fighter] = {}
    taken: set[str] = set()
    for piece in (each for each in battle.pieces.values() if not _stayed_away(battle, each)):
        fighter = _machine(battle, piece) if isinstance(piece, Machine) else _formation(battle, piece)
        if len(battle.setup.numbers(piece.side)) > 1:
            army = battle.army_name(battle.setup.number_of(piece.spec))
            fighter = fighter.model_copy(update={"army": army})
        # When an army fights itself, only the first side's deeds go on its record.
        while fighter.id in taken:
            fighter = fighter.model_copy(update={"id": f"{fighter.id}/twin"})
        taken.add(fighter.id)
        fighters[piece.id] = fighter
    return fighters


def _stayed_away(battle: Battle, piece: Piece) -> bool:
    """Whether its campaign left nothing of it to field, and nobody put it back by hand."""
    absent = len(battle.force_of(piece).carried_by(piece.id).lost) == len(piece.units)
    return absent and piece.destroyed and all(kill.who != piece.id for kill in battle.kills)


def _machine(battle: Battle, machine: Machine) -> Fighter:
    weapons = (battle.content.weapons[weapon].name for weapon in machine.spec.fit.weapons.values())
    return Fighter(
        id=machine.spec.fit.id,
        side=SIDES[machine.side],
        name=machine.spec.own_name,
        tag=machine.spec.tag,
        kind=machine.card.name,
        machine=True,
        fit=(*weapons, *(car.name for car in machine.units[1:])),
        mounts=tuple(machine.spec.fit.weapons),
        models=len(machine.units),
        figure=machine.card.id,
        state=_damage(machine),
    )


def _formation(battle: Battle, piece: Piece) -> Fighter:
    return Fighter(
        id=fighter_id(battle.force_of(piece).army, piece.spec),
        side=SIDES[piece.side],
        name=piece.spec.own_name,
        tag=piece.spec.tag,
        kind=battle.content.cards[piece.spec.card].name,
        models=len(piece.units),
    )


def _damage(machine: Machine) -> str:
    shields = machine.card.shields
    parts = [f"{many(machine.shields, shields.noun).capitalize()} left"] if shields else []
    parts += [many(machine.fires, "fire")] if machine.fires else []
    parts += [many(machine.wounds, "wound")] if machine.wounds else []
    wrecked = [each.name for each in machine.card.locations if each.id in machine.wrecked]
    wrecked += [machine.units[car].name for car in sorted(machine.lost) if car]
    return ", ".join(parts + ([f"lost {listed(wrecked)}"] if wrecked else [])) or "Still standing"


def _kills(battle: Battle, fighters: dict[str, Fighter]) -> Iterator[Kill]:
    last = {kill.who: kill for kill in battle.kills}
    counted = Counter[Kill]()
    ends: set[Kill] = set()
    for each in battle.kills:
        piece = battle.pieces[each.who]
        unit, machine = piece.units[each.model], isinstance(piece, Machine)
        # A train ends with its engine, whatever cars are left.
        whole = machine and each.model == 0
        kill = Kill(
            side=SIDES[piece.side],
            what=piece.name if whole else model_name(piece, each.model) if machine else unit.name,
            titan=whole or (not machine and unit.type == "titan"),
            victim=fighters[each.who].id,
            by=fighters[each.by].id if each.by in fighters else "",
            turn=each.turn,
        )
        counted[kill] += 1
        if whole or (not machine and piece.destroyed and last[each.who] is each):
            ends.add(kill)
    for kill, count in counted.items():
        yield kill.model_copy(update={"count": count, "fatal": kill in ends})
