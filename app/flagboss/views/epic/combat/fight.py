"""A close combat between formations on one page: rolled by the app, entered as its dead, or pair by pair."""

from collections.abc import Iterator
from dataclasses import replace

from flagboss.rules.core.words import doing
from flagboss.rules.epic.battle.state import Piece
from flagboss.rules.epic.combat.fights import fight, fighter_roll, foes_of
from flagboss.rules.epic.combat.mob_fights import fall_in_combat, fight_it_out, fighters, is_fought_out
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import exposed_like
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import does, look
from flagboss.views.epic.combat.parts import (
    at_the_start,
    card,
    is_roomy,
    kind_buttons,
    numbers,
)
from flagboss.views.epic.combat.state import FIGHT, Clash
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import (
    TOUCH,
    Board,
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    Node,
    Row,
    Tap,
    TapStepper,
    Text,
)
from flagboss.views.viewport import Viewport


def fight_page(seat: EpicView, clash: Clash, room: Viewport) -> Node:
    if not clash.foe:
        return _foes(seat, seat.battle.pieces[clash.who])
    both = seat.battle.pieces[clash.who], seat.battle.pieces[clash.foe]
    facing = both, both[::-1]
    notes = [Column(_notes(seat, clash, piece, foe), gap=0) for piece, foe in facing]
    # In a low window the notes would push the pads out of sight. A phone's pads are too long to go first.
    on_cards = is_roomy(seat, room) or Frame(seat.viewport).handheld
    cards = (
        card(seat, clash, piece, room, each if on_cards else None)
        for piece, each in zip(both, notes, strict=True)
    )
    mixed = any(len(piece.kinds) > 1 for piece in both)
    return Column(
        Row(map(Grow, cards), stretch=True),
        Row((Grow(_dead(seat, clash, piece, foe, mixed)) for piece, foe in facing), top=True),
        not on_cards and Row(map(Grow, notes), top=True),
        seat.odds.mob_losses(clash) if seat.odds and _is_open(seat, clash) else None,
        gap=4 if seat.low else 8,
    )


def _foes(seat: EpicView, piece: Piece) -> Node:
    foes = foes_of(seat.battle, piece)
    wins = seat.odds.wins(piece, foes) if seat.odds else {}
    buttons = (
        Button(
            foe.name,
            sub=f"You win {wins[foe.id]} of rounds" if foe.id in wins else f"{len(foe.standing)} left",
            icon="swords",
            tone=seat.tone_of(foe),
            left=True,
            lines=1,
            name=f"Fight {foe.name}",
            on_tap=seat.show(foe.id),
        )
        for foe in foes
    )
    title = Text(f"Tap whom {doing(piece.name, 'fights')}", "title", seat.tone_of(piece), lines=2)
    return Column(
        Row(Grow(title), Button("Nobody", icon="close", on_tap=seat.turn_to(piece.id))),
        Grid(buttons, least=210, gap=4),
    )


def _notes(seat: EpicView, clash: Clash, piece: Piece, foe: Piece) -> Iterator[Node]:
    """What to roll on the table: the dice, the rerolls and the repair cards."""
    model = clash.counted(piece)
    against = next(iter(fighters(foe)), Target(foe.id))
    roll, unit = fighter_roll(seat.battle, Target(piece.id, model), against), piece.units[model]
    yield Text(f"{unit.name.partition(' (')[0]}: {roll.dice}{unit.mark('caf')}", "strong", icon="swords")
    if roll.hint:
        yield Text(roll.hint.replace(", then give the total", ""), "small", "accent")
    for repair in known_cards(seat.battle.content, piece.spec.repairs):
        yield Text(f"{repair.title}: {repair.text}", "small", "accent", icon="wrench")


def _dead(seat: EpicView, clash: Clash, piece: Piece, foe: Piece, level: bool) -> Node:
    """Its keys are the running total, so the same key twice takes nobody off twice.

    To stand `level` with the other pad, its heading is as tall as a button.
    """
    model = clash.counted(piece)
    lost = sum(piece.units[each].id == piece.units[model].id for each in clash.fallen(piece))
    within_reach = 0 if seat.mid_roll else len(exposed_like(piece, model))

    def loses(total: int) -> Tap | None:
        if not lost < total <= lost + within_reach:
            return None
        return does(fall_in_combat, fallen=Target(piece.id, model), dead=total - lost, by=foe.id).expecting(
            lost
        )

    title = Text("Its dead", "compact", seat.tone_of(piece), 1, icon="skull")
    kinds = Flow(kind_buttons(clash, piece, model, "Count"), level and Board(0, TOUCH, ()), gap=4)
    return Column(
        (title, kinds) if Frame(seat.viewport).handheld else Flow(title, kinds.children, gap=4),
        numbers(range(1, at_the_start(clash, piece, model) + 1), loses, f"{piece.name} lost", lost),
        gap=4,
    )


def _is_open(seat: EpicView, clash: Clash) -> bool:
    """Whether the fight is still there for the app to roll."""
    battle = seat.battle
    begun = any(
        clash.fallen(battle.pieces[who]) or battle.pieces[who].destroyed for who in (clash.who, clash.foe)
    )
    return not (begun or seat.mid_roll)


def fight_tray(seat: EpicView) -> Node | None:
    """The other ways to fight, until dice are rolled or the dead are entered."""
    clash = seat.clash if seat.showing == FIGHT and not seat.request else None
    if not (clash and clash.foe and _is_open(seat, clash)):
        return None
    again, (mine, theirs) = is_fought_out(seat.battle, clash.who, clash.foe), clash.in_contact
    roll = replace(does(fight_it_out, who=clash.who, foe=clash.foe, mine=mine, theirs=theirs), app_rolls=True)
    words = Column(
        Text("Tap each side’s dead above, or:", "strong", lines=1),
        Text(seat.odds.mob_line(clash) if seat.odds else "", "small", "quiet", 2),
        gap=0,
    )
    ways = (
        _pair_by_pair(clash),
        Button("Roll again" if again else "Roll it all", icon="dice", solid=not again, on_tap=roll),
    )
    narrow = Frame(seat.viewport).handheld
    counts = [_in_contact(seat, clash, which, narrow) for which in (0, 1)]
    if narrow:
        return Column(words, Row(map(Grow, ways), gap=4, stretch=True), Row(map(Grow, counts)), gap=2)
    return Column(Row(Grow(words), ways, gap=4), Flow(counts, gap=16))


def _pair_by_pair(clash: Clash) -> Button:
    return Button(
        "Pair by pair", icon="swords", on_tap=does(fight, who=clash.who, foe=clash.foe, spare_rolls=True)
    )


def _in_contact(seat: EpicView, clash: Clash, which: int, narrow: bool) -> Node:
    piece = seat.battle.pieces[(clash.who, clash.foe)[which]]
    most = len(fighters(piece))
    number = min(clash.in_contact[which] or most, most)

    def change(by: int) -> Tap:
        changed, (mine, theirs) = min(max(number + by, 1), most), clash.in_contact
        return look(clash=replace(clash, in_contact=(mine, changed) if which else (changed, theirs)))

    stepper = TapStepper(f"{piece.name} in contact", number, change, grow=False)
    return stepper.stacked() if narrow else stepper
