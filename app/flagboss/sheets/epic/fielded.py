"""Reads a war machine in an army, or in a battle, for its datacard."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from flagboss.content.model.library import Content
from flagboss.rules.epic.army import (
    BATTLECARS,
    Army,
    Group,
    Pick,
    battlecar_cards,
    machine_points,
    single_card,
)
from flagboss.rules.epic.army.muster import Force, ScoreCard, muster
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.secrets import BLANK, masked
from flagboss.rules.epic.battle.state import PHASES, Battle, Carrier, Machine, Piece
from flagboss.rules.epic.machines.kaptins import CHANGE_ORDER_ON, REPEAT_ORDER
from flagboss.rules.epic.machines.shields import heat_dice
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.turn.orders import ORDERS
from flagboss.sheets.epic.subject import ServiceRecord, Subject

HAS_OWN_BOX = (marks.HALF_MOVE, marks.NO_CHARGE, marks.IMMOBILE, marks.ROLLED_ORDERS)


def muster_alone(content: Content, pick: Pick) -> Force:
    return muster(content, Army(groups=(Group(picks=(pick,)),)))


def vp_mark(content: Content, card_id: str) -> str:
    """A Gargant's VP are worked out from its points, by a figure with a source of its own."""
    card = content.cards[card_id]
    worked_out = card.machines and content.race(card.race).machine_vp_by_points and card.machine_vp is None
    return content.core["gargant-points-per-vp"].mark("value") if worked_out else card.mark("vp")


def total_vp(content: Content, cards: Sequence[ScoreCard]) -> str:
    """With the mark of every source that went into the sum."""
    return (
        f"{sum(card.vp for card in cards)}{''.join(sorted({vp_mark(content, card.card) for card in cards}))}"
    )


def filled(content: Content, force: Force, machine: Machine, record: ServiceRecord | None) -> Subject:
    fit = machine.spec.fit
    card = single_card(content, fit.datacard) or content.cards[machine.spec.card]
    scores = [each for each in force.cards if each.members[0][0] == machine.id]
    points = machine_points(content, fit) + battlecar_cards(content, fit) * content.cards[BATTLECARS].points
    role = ["Boss of its Big Mob" if machine.spec.boss else "In a Big Mob"] if machine.spec.mob else []
    return Subject(
        content,
        machine.card,
        machine,
        tuple(guns(content, machine)),
        points=f"{points}{card.mark('points')}",
        vp=total_vp(content, scores),
        record=record,
        remarks=(*role, *repair_cards(content, machine)),
    )


def as_fielded(battle: Battle, machine: Machine, record: ServiceRecord | None) -> Subject:
    """Before the first turn, with the damage, honours and scars that it brings."""
    subject = filled(battle.content, battle.force_of(machine), machine, record)
    return replace(subject, remarks=(*carried_marks(battle, machine), *subject.remarks))


def carried_marks(battle: Battle, piece: Piece) -> list[str]:
    return [text for _, _, text in battle.force_of(piece).carried_by(piece.id).marks]


def as_it_stands(battle: Battle, machine: Machine, record: ServiceRecord | None) -> Subject:
    subject = filled(battle.content, battle.force_of(machine), machine, record)
    riders = [each for each in battle.formations if carrier(battle, each) is machine and not each.destroyed]
    aboard = [f"Aboard: {', '.join(each.name for each in riders)}"] if riders else []
    shown = (
        words for key, words in counters(battle, machine) if key not in HAS_OWN_BOX or not machine.card.views
    )
    now_or_next_turn = {mark.key for mark in machine.marks}
    return replace(
        subject,
        moment=moment(battle),
        turn=battle.turn,
        remarks=(*(["DESTROYED"] if machine.destroyed else []), *shown, *aboard, *subject.remarks),
        heat_dice=heat_dice(machine, battle.turn) if battle.turn and machine.shields else 0,
        passengers=sum(len(each.standing) for each in riders),
        repeats_order=REPEAT_ORDER in now_or_next_turn,
        rolls_to_change_order=CHANGE_ORDER_ON in now_or_next_turn,
    )


def moment(battle: Battle) -> str:
    if not battle.turn:
        return "before the first turn"
    if battle.finished:
        return f"ended in turn {battle.turn}"
    return f"turn {battle.turn}" + (f", {PHASES[battle.phase].lower()}" if battle.phases_on else "")


def carrier(battle: Battle, piece: Piece) -> Piece | None:
    key = piece.word(marks.ABOARD)
    return battle.pieces.get(Carrier.from_key(key).who) if key else None


def repair_cards(content: Content, piece: Piece) -> list[str]:
    cards = (f"{card.title}. {card.text}" for card in known_cards(content, piece.spec.repairs))
    return [f"Repair card: {words}" for words in (*cards, *piece.spec.notes)]


def counters(battle: Battle, piece: Piece) -> Iterator[tuple[str, str]]:
    """Each mark's key and wording. Both players read the page, so a secret one is not spelt out."""
    for mark in masked(piece).marks:
        words = mark.text
        if mark.key == marks.ORDER:
            order = ORDERS.get(str(mark.value))
            words = f"Order: {order.name.lower() if order else 'face down'}"
        elif mark.key == marks.REAR_ORDER and mark.value == BLANK:
            words = "A hidden counter"
        elif mark.key == marks.ABOARD and (host := carrier(battle, piece)):
            words = f"Aboard {host.name}"
        elif mark.key == marks.FIRED:
            words = words or "Has fired"
        if words:
            later = mark.until is not None and mark.until > battle.turn
            when = (
                " (from next turn)" if mark.waiting else f" (until turn {mark.until} ends)" if later else ""
            )
            yield mark.key, words + when
