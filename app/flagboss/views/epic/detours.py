"""The rules and the reinforcements, for a browser. They show nothing of the host's own armies or cards."""

from collections.abc import Iterator
from functools import cache

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.memo import memoised
from flagboss.rules.epic.army import (
    Army,
    Group,
    Pick,
    army_points,
    new_pick,
    pick_name,
    pick_points,
    races_in,
)
from flagboss.rules.epic.army.sides import Entrant
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.turn.reinforcements import arrival, reinforce
from flagboss.startup import late
from flagboss.views.battle.detour import Detour
from flagboss.views.battle.taps import does, look
from flagboss.views.epic.reference import SEARCH_HINT, reference_page, reference_title
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Button, Column, Grid, Node, Text, matches, no_match, section

UNNAMED = {"name": "", "kaptin": ""}
ON_THE_HOST = "A saved army, or a war machine with other weapons, is brought on from the host’s screen."


@cache
def _shipped() -> Content:
    return late.load_content().content


@memoised
def _with_shipped(number: int, content: Content) -> Content:
    return content.plus(_shipped())


def _content(battle: Battle) -> Content:
    return _with_shipped(len(battle.setup.forces), battle.content)


def rules_detour(seat: EpicView, about: str) -> Detour:
    piece = seat.battle.pieces.get(about)
    page = reference_page(_content(seat.battle), piece, seat.search)
    return Detour(reference_title(piece, seat.search), SEARCH_HINT, page)


def reinforcements_detour(seat: EpicView) -> Detour:
    battle, content = seat.battle, _content(seat.battle)
    side = seat.joining if seat.joining in seat.sight.sides else min(seat.sight.sides)
    sides = (
        Button(
            battle.side_name(each),
            icon="flag",
            tone=seat.tone(each),
            on=each == side,
            name=f"Join side {each + 1}",
            on_tap=look(joining=each),
        )
        for each in (0, 1)
    )
    offers = [_offer(seat, content, pick) for pick in _on_offer(battle, content, side, seat.search)]
    body = Column(
        len(seat.sight.sides) > 1 and section("They join", Grid(sides, least=150, most=2, gap=4)),
        section("Tap to add", Grid(offers, least=280, gap=4)) if offers else no_match(seat.search),
        Text(ON_THE_HOST, "small", "quiet"),
        gap=12,
    )
    return Detour("Reinforcements", "Search every race’s cards", body, _bring_on(seat, content, side))


def _on_offer(battle: Battle, content: Content, side: int, search: str) -> Iterator[Pick]:
    """More war machines like the side's own, then the cards of its races, or of any that match a search."""
    armies = [force.army for force in battle.setup.forces if force.side == side]
    races = {race for army in armies for race in races_in(content, army)}
    fitted = (
        Pick(card=pick.card, machines=tuple(fit.model_copy(update=UNNAMED) for fit in pick.machines))
        for army in armies
        for pick in army.picks()
        if pick.machines and pick.card in content.cards
    )
    plain = (
        new_pick(content, card.id)
        for card in content.cards.values()
        if _needs_no_fitting(content, card) and (card.race in races or search.strip())
    )
    for pick in {each.model_dump_json(): each for each in (*fitted, *plain)}.values():
        card = content.cards[pick.card]
        if matches(search, card.name, content.race(card.race).name):
            yield pick


def _needs_no_fitting(content: Content, card: ArmyCard) -> bool:
    machines = [content.datacards[each] for each in card.machines]
    return card.listed and not card.cars and not any(each.mounts or each.cars for each in machines)


def _offer(seat: EpicView, content: Content, pick: Pick) -> Node:
    name, count = pick_name(content, pick), seat.reinforcing.count(pick)
    weapons = dict.fromkeys(
        content.weapons[each].name for fit in pick.machines for each in fit.weapons.values() if each
    )
    return Button(
        f"{count} × {name}" if count else name,
        sub=", ".join(weapons),
        tail=f"{pick_points(content, pick):,}",
        icon="plus",
        tone=content.race(content.cards[pick.card].race).colour,
        on=bool(count),
        lines=3,
        name=f"Add {name}",
        on_tap=look(reinforcing=(*seat.reinforcing, pick)),
    )


def _bring_on(seat: EpicView, content: Content, side: int) -> Node | None:
    if not seat.reinforcing:
        return None
    race = content.race(content.cards[seat.reinforcing[0].card].race)
    army = Army(id="", name=f"{race.one} reinforcements", groups=(Group(picks=seat.reinforcing),))
    try:
        bring = does(reinforce, **arrival(seat.battle, content, Entrant(army=army, side=side)))
    except BadInput as error:
        return Text(str(error), "small", "danger", icon="warning")
    return Grid(
        Button(
            "Take one back",
            sub=pick_name(content, seat.reinforcing[-1]),
            lines=1,
            on_tap=look(reinforcing=seat.reinforcing[:-1]),
        ),
        Button(
            "Bring them on", sub=f"{army_points(content, army):,} points", solid=True, lines=1, on_tap=bring
        ),
        least=140,
        most=2,
        gap=4,
    )
