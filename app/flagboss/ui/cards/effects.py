"""A table row's effects, in the order that they happen, and the buttons that add and change them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from flagboss.content.editing.draft import Draft
from flagboss.content.loading.card_file import Entry
from flagboss.content.model.datacards import Datacard
from flagboss.content.model.effect_words import LASTS, table_name, worded
from flagboss.content.model.library import OWN_FIRE_TABLE, Content
from flagboss.content.model.tables import BESIDE, MOST_EFFECTS, REPAIRABLE, TEMPORARY, TIMED, WITH_LOCATION
from flagboss.errors import BadInput
from flagboss.ui.cards.form import labelled, number_box, text_box
from flagboss.ui.cards.listing import PickScreen
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grow, Node, Panel, Row, Sized, Text, choices

KINDS: dict[str, dict[str, Entry]] = {
    "Damage": {
        "+1 here": {"do": "bonus"},
        "Fires": {"do": "fires"},
        "All fires out": {"do": "fires-out"},
        "Location destroyed": {"do": "destroy-location"},
        "Weapon flies off": {"do": "fly-off", "dice": "2D6"},
        "Shields lost": {"do": "lose-shields"},
        "Machine destroyed": {"do": "destroy"},
        "Machine explodes": {"do": "explode", "dice": "2D6"},
        "Machine falls": {"do": "fall"},
        "Power off": {"do": "power-off", "repair": 4},
    },
    "Limits": {
        "Weapon out of action": {"do": "disable"},
        "Worse to hit": {"do": "to-hit", "n": -1},
        "Dice halved": {"do": "half-dice"},
        "Fewer dice": {"do": "fewer-dice"},
        "No firing": {"do": "no-firing"},
        "CAF halved": {"do": "half-caf"},
        "No difficult ground": {"do": "no-rough-ground"},
        "Half move": {"do": "half-move"},
        "Move reduced": {"do": "slow"},
        "No charging": {"do": "no-charge"},
        "Immobilised": {"do": "immobilise"},
        "Turns on the spot": {"do": "turn-only"},
        "No moving or turning": {"do": "no-turning"},
    },
    "Worse to come": {
        "Blows unless repaired": {"do": "worsen", "repair": 4},
        "Snaps at speed": {"do": "strain"},
        "Gives way on the move": {"do": "give-way", "n": 5},
        "Collapses with two gone": {"do": "collapse"},
    },
    "Creatures and passengers": {
        "More wounds": {"do": "wounds"},
        "Bleeds": {"do": "bleed", "dice": "D6"},
        "Staggers": {"do": "stagger", "dice": "D6+4"},
        "Passengers hit": {"do": "hit-passengers"},
        "Passengers put out": {"do": "unload"},
    },
    "Orders and rolls": {
        "Rolls to take an order": {"do": "roll-for-orders", "n": 4},
        "Must charge": {"do": "must-charge"},
        "Runs amok": {"do": "run-amok", "dice": "5D6"},
        "Repeats its order": {"do": "repeat-order"},
        "Rolls to change order": {"do": "roll-to-change-order", "n": 4},
        "Orders rolled": {"do": "rolled-orders"},
        "Roll on a table": {"do": "roll", "table": OWN_FIRE_TABLE},
        "Roll at a location": {"do": "roll-at", "location": BESIDE},
        "Roll for each": {"do": "roll-each"},
        "Reminder": {"do": "remind", "text": "See its card"},
    },
}
"""Each button, with the effect that it adds."""
NAMES = {effect["do"]: name for kind in KINDS.values() for name, effect in kind.items()}
COUNTED = {
    "bonus": ("Bonus to later rolls", -9),
    "fires": ("Fires (− puts out)", -9),
    "slow": ("Move lost, in cm", 1),
    "to-hit": ("On rolls to hit", -9),
    "wounds": ("Wounds", 1),
    "fewer-dice": ("Dice lost", 1),
    "hit-passengers": ("Stands that must save", 1),
}
"""The label and the least value of each effect's number."""
ROLLED = {
    "fly-off": "Lands this far off, in cm",
    "explode": "Hits all within, in cm",
    "run-amok": "Runs this far, in cm",
    "stagger": "Staggers this far, in cm",
    "bleed": "Wounds each turn",
}
"""The label of each effect's dice."""
SCORES = {
    "roll-to-change-order": "To change its order",
    "roll-for-orders": "To take an order",
    "give-way": "Gives way on",
}
"""The label of each effect's D6 roll."""
ROLLS = {roll: f"{roll}+" for roll in range(2, 7)}
FOR_GOOD, UNTIL_FIRE_ROLL, UNTIL_REPAIRED = "For good", "Until the next Fire roll", "Until repaired"
FOR_TURNS = "For some turns"
ENDLESS: Entry = {"until_fire_roll": None, "repair": None, "turns": None}
DURATIONS: dict[str, Entry] = {
    FOR_GOOD: ENDLESS,
    UNTIL_FIRE_ROLL: ENDLESS | {"until_fire_roll": True},
    UNTIL_REPAIRED: ENDLESS | {"repair": 4},
    FOR_TURNS: ENDLESS | {"turns": 1},
}
TURNS = {1: "This turn", 2: "This turn and next", 3: "3 turns"}
Options = dict[str, tuple[str, str]]
PickTable = Callable[[Callable[[str], object], Options], None]


def table_names(content: Content) -> dict[str, str]:
    return {table.id: table.name for table in content.tables.values()}


def effect_name(effect: Entry) -> str:
    return NAMES[effect["do"]]


def _duration_of(effect: Entry) -> str:
    if effect.get("repair"):
        return UNTIL_REPAIRED
    if effect.get("turns"):
        return FOR_TURNS
    return UNTIL_FIRE_ROLL if effect.get("until_fire_roll") else FOR_GOOD


def _lasting(effect: Entry) -> str:
    """How long a limit lasts, in words; empty for any other effect."""
    if needs := effect.get("repair"):
        return f"{UNTIL_REPAIRED}, on {needs}+"
    if turns := effect.get("turns"):
        return TURNS.get(turns, f"{turns} turns")
    return _duration_of(effect) if effect["do"] in REPAIRABLE else ""


def adders(add: Callable[[Entry], object]) -> Node:
    """A button for every effect, by kind."""
    kinds = (
        labelled(f"Add: {kind}", Flow((Button(name, on_tap=partial(add, new[name])) for name in new), gap=4))
        for kind, new in KINDS.items()
    )
    return Column(kinds, gap=12)


class Effects:
    """Shows the effects as a list. The chosen one is open, and changing it touches no other."""

    def __init__(
        self, shell: Shell, draft: Draft, change: Callable[[list[Entry], str], None], pick_table: PickTable
    ) -> None:
        self.shell, self.draft, self.change, self.pick_table = shell, draft, change, pick_table
        self.chosen: int | None = None
        self.effects: list[Entry] = []
        self.cards: Sequence[Datacard] = ()

    def node(self, effects: list[Entry], cards: Sequence[Datacard]) -> Node:
        """`cards` are the machines whose locations an effect can name."""
        self.effects, self.cards = effects, cards
        listed = Column(map(self._line, range(len(effects))), gap=4)
        return Column(
            labelled("What the app does, in this order", listed)
            if effects
            else Text("With no effect, its text is only a note.", "small", "quiet", icon="info"),
            adders(self._add),
            gap=12,
        )

    def _line(self, place: int) -> Node:
        number, effect = place + 1, self.effects[place]
        details = list(self._details(place))
        is_open = place == self.chosen and bool(details)
        words = Button(
            worded([effect | ENDLESS], table_names(self.draft.content)).rstrip("."),
            sub=_lasting(effect),
            icon="pencil" if details else "tick",
            left=True,
            on=is_open,
            name=f"Effect {number}: {effect_name(effect)}",
            on_tap=partial(setattr, self, "chosen", None if is_open else place),
        )

        def mover(icon: str, word: str, to: int) -> Node:
            possible = 0 <= to < len(self.effects)
            move = partial(self._move, place, to)
            return Button(
                icon=icon, flat=True, name=f"Move effect {number} {word}", enabled=possible, on_tap=move
            )

        line = Row(
            Sized(Text(str(number), "strong", "accent", align="centre"), 24),
            Grow(words),
            mover("up", "earlier", place - 1),
            mover("down", "later", place + 1),
            Button(
                icon="close", flat=True, name=f"Remove effect {number}", on_tap=partial(self._remove, place)
            ),
            gap=2,
        )
        return Column(line, is_open and Panel(Flow(details, gap=14, top=True), fill="ground"), gap=4)

    def _add(self, effect: Entry) -> None:
        """Adds an effect at the end. A limit lasts as long as the limit before it, if it can."""
        if len(self.effects) >= MOST_EFFECTS:
            raise BadInput(f"A row has {MOST_EFFECTS} effects at most.")
        if effect["do"] == "roll-each" and "table" not in effect:
            self.pick_table(lambda table: self._add(effect | {"table": table}), self._location_tables())
            return
        before = next((each for each in reversed(self.effects) if each["do"] in REPAIRABLE), {})
        if before.get("until_fire_roll") and effect["do"] in TEMPORARY:
            effect = effect | {"until_fire_roll": True}
        elif before.get("repair") and effect["do"] in REPAIRABLE:
            effect = effect | {"repair": before["repair"]}
        self.chosen = len(self.effects)
        self.change([*self.effects, effect], "")

    def _remove(self, place: int) -> None:
        self.chosen = None
        self.change([each for n, each in enumerate(self.effects) if n != place], "")

    def _move(self, place: int, to: int) -> None:
        effects, self.chosen = list(self.effects), None
        effects.insert(to, effects.pop(place))
        self.change(effects, "")

    def _update(self, place: int, figures: Entry, typing: str = "") -> None:
        """Sets figures of an effect. A figure of None is taken out."""
        effects = list(self.effects)
        effects[place] = {
            key: value for key, value in (effects[place] | figures).items() if value is not None
        }
        self.change(effects, typing and f"{typing} {place}")

    def _put(self, place: int, figure: str, value: Any, typing: str = "") -> None:
        self._update(place, {figure: value}, typing)

    def _details(self, place: int) -> Iterator[Node]:
        effect = self.effects[place]
        verb, n, put_n = effect["do"], effect.get("n", 1), partial(self._put, place, "n")
        if verb in COUNTED and not effect.get("dice"):
            label, least = COUNTED[verb]
            yield labelled(label, Sized(number_box(label, n, put_n, least=least), 190))
        if verb in ("fires", "wounds"):
            yield self._dice(place, "Or as many as", ("D3", "D6"))
        elif verb in ROLLED:
            yield self._dice(place, ROLLED[verb], ("D6", "2D6", "3D6", "4D6"))
        elif verb in SCORES:
            yield labelled(SCORES[verb], Flow(choices(ROLLS, n, put_n, "Needs"), gap=4))
        elif verb in ("roll", "roll-each"):
            yield from self._table(place)
        elif verb == "remind":
            yield labelled(
                "Reminder", text_box("Reminder", effect["text"], partial(self._put, place, "text"))
            )
            yield labelled("It lasts", Flow(choices(LASTS, n, put_n, "It lasts"), gap=4))
        if verb in WITH_LOCATION:
            yield self._location(place)
        if verb == "roll-at":
            plus = number_box(
                "Added to the roll", effect.get("plus", 0), partial(self._put, place, "plus"), least=-9
            )
            yield labelled("Added to the roll", Sized(plus, 190))
        if verb in REPAIRABLE:
            yield from self._duration(place)

    def _dice(self, place: int, label: str, usual: Sequence[str]) -> Node:
        effect = self.effects[place]

        def put(dice: str, typing: str = "") -> None:
            self._update(place, {"dice": dice or None}, typing)

        dice = effect.get("dice", "")
        options = {each: each for each in usual}
        if effect["do"] in ("fires", "wounds"):
            options = {"": "No dice"} | options
        box = Sized(text_box("Effect’s dice", dice, put, "D6+1"), 90)
        return labelled(label, Flow(choices(options, dice.upper(), put, "Roll"), box, gap=4))

    def _location_tables(self) -> Options:
        tables = self.draft.content.tables
        return {each.table: (tables[each.table].name, "") for card in self.cards for each in card.locations}

    def _table(self, place: int) -> Iterator[Node]:
        effect = self.effects[place]
        for_each = effect["do"] == "roll-each"
        own_fire = {OWN_FIRE_TABLE: ("The Fire Table", "The machine’s own, if it is burning")}
        first = self._location_tables() if for_each else own_fire
        pick = partial(self.pick_table, partial(self._put, place, "table"), first)
        name = table_name(effect["table"], table_names(self.draft.content))
        label = "For each intact location that uses" if for_each else "Rolls on"
        yield labelled(label, Button(name, icon="dice", left=True, name="Rolls on", on_tap=pick))
        if for_each and effect["table"] not in first:
            yield Text("No location uses that table, so nothing is rolled.", "small", "fire", icon="info")

    def _location(self, place: int) -> Node:
        effect = self.effects[place]
        options = {BESIDE: ("The one beside it", "As set under Locations")}
        if effect["do"] == "run-amok":
            options = {"": ("None", "A crash does no damage")} | options
        elif effect["do"] != "roll-at":
            options = {"": ("The one that is hit", "")} | options
        options |= {each.id: (each.name, "") for card in self.cards for each in card.locations}
        current = effect.get("location", "")

        def put(location_id: str) -> None:
            self._put(place, "location", location_id or None)

        button = Button(
            options[current][0] if current in options else current,
            icon="target",
            left=True,
            name="Which location",
            on_tap=lambda: self.shell.push(PickScreen(self.shell, "Which location?", options, put)),
        )
        return labelled("Which location", button)

    def _duration(self, place: int) -> Iterator[Node]:
        effect = self.effects[place]
        needs, now = effect.get("repair"), _duration_of(effect)
        only_for = {UNTIL_FIRE_ROLL: TEMPORARY, FOR_TURNS: TIMED}
        names = {each: each for each in DURATIONS if effect["do"] in only_for.get(each, REPAIRABLE)}

        def last(duration: str) -> None:
            if duration != now:
                self._update(place, DURATIONS[duration])

        yield labelled("It lasts", Flow(choices(names, now, last, "It lasts"), gap=4))
        if turns := effect.get("turns"):
            spans = choices(TURNS, turns, partial(self._put, place, "turns"), "Turns")
            yield labelled("How long", Flow(spans, gap=4))
        if needs:
            rolls = choices(ROLLS, needs, partial(self._put, place, "repair"), "Repair")
            yield labelled("Repaired in an end phase on", Flow(rolls, gap=4))
