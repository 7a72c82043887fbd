"""Setting by hand whatever has no counter of its own on the unit's page."""

from collections.abc import Iterator

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.machines.lasting_damage import HANDICAPS
from flagboss.rules.epic.machines.shields import heat_dice, shield_kind
from flagboss.rules.epic.shooting import armament, loading
from flagboss.rules.epic.turn.orders import ORDERS, give_order
from flagboss.views.battle.taps import Go, Place, does, look, several
from flagboss.views.epic.counters import clear_buttons
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import (
    Button,
    Field,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Tap,
    TapStepper,
    Text,
    Typing,
    section,
)


def hand_panel(seat: EpicView, piece: Piece, arms: list[armament.Gun]) -> Node:
    machine = piece if isinstance(piece, Machine) else None
    orders = (
        Button(
            order.name,
            icon=key,
            on_tap=does(give_order, who=piece.id, order=key),
            name=f"Set {order.name}",
        )
        for key, order in ORDERS.items()
    )
    marked, weapons = list(clear_buttons(seat, piece)), list(_weapon_states(piece, arms))
    to_paper = Go(Place.PRINT, piece.id)
    card = Button("Print its card", icon="print", flat=True, on_tap=to_paper) if machine else None
    return Panel(
        Row(Grow(Text("Set by hand", "heading")), card),
        Grid(_steppers(seat, machine), least=280, gap=16) if machine else None,
        section("Clear a mark", Flow(marked) if marked else None),
        section("State", Flow(_states(seat, piece), _machine_states(machine) if machine else None)),
        seat.battle.phases_on and section("Any order", Flow(orders)),
        section("Weapons", Flow(weapons) if weapons else None),
        bool(machine and machine.card.views)
        and Text("Tap a square to set its bonus or wreck it.", "small", "quiet"),
        Row(
            Grow(
                Field(
                    seat.note, name="Note", placeholder="A note to keep beside it", on_change=Typing("note")
                )
            ),
            Button(
                "Add note",
                icon="plus",
                enabled=bool(seat.note.strip()),
                on_tap=_add_note(seat, piece),
            ),
        ),
        edge="accent",
    )


def _add_note(seat: EpicView, piece: Piece) -> Tap:
    text = seat.note.strip()
    return several(does(by_hand.place_mark, who=piece.id, key=marks.note(text), text=text), look(note=""))


def _steppers(seat: EpicView, machine: Machine) -> Iterator[Node]:
    who = machine.id
    if shield_kind(machine) == "kustom":
        dice = heat_dice(machine, seat.battle.turn + 1)
        yield TapStepper(
            "Heat dice next turn", dice, lambda amount: does(by_hand.change_heat, who=who, amount=amount)
        )
    elif machine.card.shields:
        fitted = machine.fitted_shields or 0
        label = f"Starting {machine.card.shields.noun}s"
        yield TapStepper(
            label, fitted, lambda amount: does(by_hand.change_fitted_shields, who=who, amount=amount)
        )


def _states(seat: EpicView, piece: Piece) -> Iterator[Node]:
    states = HANDICAPS.values() if isinstance(piece, Machine) else [(marks.FALLING_BACK, "Falling back")]
    for key, text in states:
        on = bool(piece.mark(key))
        clear = does(by_hand.clear_mark, who=piece.id, key=key)
        yield Button(
            text,
            on=on,
            on_tap=clear if on else does(by_hand.place_mark, who=piece.id, key=key, text=text),
        )


def _machine_states(machine: Machine) -> Iterator[Node]:
    for place, unit in enumerate(machine.units):
        if not place or place in machine.relinked:
            label = f"{unit.name} destroyed" if len(machine.units) > 1 else "Destroyed"
            toggle = does(by_hand.toggle_model, who=machine.id, model=place)
            yield Button(
                label,
                icon="skull",
                tone="danger",
                on=place in machine.lost,
                on_tap=toggle.expecting(place in machine.lost),
            )


def _weapon_states(piece: Piece, arms: list[armament.Gun]) -> Iterator[Node]:
    for gun in arms:
        if gun.shoots and gun.status != armament.WRECKED:
            used = gun.status in (armament.FIRED, armament.FOUGHT, armament.RELOADING)
            change = does(by_hand.ready_gun if used else by_hand.mark_fired, who=piece.id, gun=gun.key)
            yield Button(f"{gun.weapon.name} fired", sub=gun.place, on=used, on_tap=change)
            if gun.weapon.rounds:
                yield Button(f"Load {gun.weapon.name}", on_tap=does(loading.load, who=piece.id, gun=gun.key))
