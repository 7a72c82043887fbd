"""Break points and victory points. They are worked out from the losses, never stored."""

from collections.abc import Iterator
from math import ceil

from flagboss.rules.epic.army.muster import ScoreCard
from flagboss.rules.epic.battle.state import Battle

POINTS_BAND = 1000


def losses(battle: Battle, card: ScoreCard) -> int:
    pieces = battle.pieces
    return len([model for who, model in card.members if model in pieces[who].lost])


def is_broken(battle: Battle, card: ScoreCard) -> bool:
    return losses(battle, card) >= card.break_point


def cards_of(battle: Battle, who: str) -> Iterator[ScoreCard]:
    cards = battle.setup.forces[battle.pieces[who].side].cards
    return (card for card in cards if any(member == who for member, _ in card.members))


def broken_by(battle: Battle, side: int) -> list[ScoreCard]:
    return [card for card in battle.setup.forces[1 - side].cards if is_broken(battle, card)]


def by_objectives(battle: Battle) -> bool:
    """Whether the scenario counts only objectives. Each is then 1 VP, and a card none."""
    return bool(battle.scenario and battle.scenario.by_objectives)


def card_vp(battle: Battle, card: ScoreCard) -> int:
    return 0 if by_objectives(battle) else card.vp


def objective_vp(battle: Battle, side: int) -> int:
    worth = 1 if by_objectives(battle) else battle.content.figure("objective-vp")
    return battle.objectives.count(side) * worth


def victory_points(battle: Battle, side: int) -> int:
    from_cards = 0 if by_objectives(battle) else sum(card.vp for card in broken_by(battle, side))
    return from_cards + objective_vp(battle, side) + battle.extra_vp[side]


def scores(battle: Battle) -> tuple[int, int]:
    return victory_points(battle, 0), victory_points(battle, 1)


def vp_to_win(battle: Battle) -> int:
    points = max(force.army.limit or force.points for force in battle.setup.forces)
    further = max(ceil(points / POINTS_BAND) - 1, 0)
    return battle.content.figure("victory-vp") + further * battle.content.figure("victory-vp-step")


def is_a_race(battle: Battle) -> bool:
    """Whether reaching `vp_to_win` ends the battle."""
    return not (by_objectives(battle) or (battle.scenario and battle.scenario.length))


def goal(battle: Battle) -> str:
    """What wins: "50* VP", or "Most objectives"."""
    if is_a_race(battle):
        return f"{vp_to_win(battle)}{battle.content.core['victory-vp'].mark('value')} VP"
    return "Most objectives" if by_objectives(battle) else "Most VP"


def leader(battle: Battle) -> int | None:
    first, second = scores(battle)
    return None if first == second else int(second > first)
