"""An army's repair cards: deal them or pick those drawn at the table, and give each to a formation."""

from functools import partial

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.repair_cards import Repair
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.muster import Entry, Spec
from flagboss.rules.epic.repair_cards import deck, giving
from flagboss.rules.epic.repair_cards.giving import Given
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.startup import late
from flagboss.ui.armies.draft import Draft
from flagboss.ui.printing.offers import REPAIR_CARDS, REPAIR_DECK
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.epic.reference import repair_panel
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Panel, Row, Text, empty, section

CARD_WIDTH = 300


def repairs_button(shell: Shell, draft: Draft) -> Node | None:
    """The way to this screen, for an army that is due any cards or has some."""
    if not (deck.repair_cards_due(draft.content, draft.army) or deck.drawn(draft.army)):
        return None
    return Button(
        "Repair cards",
        sub=progress(draft),
        icon="wrench",
        left=True,
        on_tap=lambda: shell.push(RepairCardsScreen(shell, draft)),
    )


def progress(draft: Draft) -> str:
    army = draft.army
    due, drawn = deck.repair_cards_due(draft.content, army), len(deck.drawn(army))
    in_use = drawn - len(army.unplaced_repairs)
    return f"{due or 'None'} due, {drawn or 'none'} drawn, {in_use or 'none'} given out"


def holder_row(draft: Draft, held: Given, words: str = "") -> Node:
    """What has a card or a note, with a button to take it off."""
    name = held.holder.name if held.holder else "A formation that is gone"

    def take_off() -> None:
        draft.change(f"take off {held.repair.text}", giving.take_off(draft.content, draft.army, held))

    return Row(
        Grow(Text(f"{name}: {words}") if words else Text(name, "strong", "good", icon="tick")),
        Button("Take off", name=f"Take off {held.repair.text}", flat=True, on_tap=take_off),
    )


class RepairCardsScreen(Screen):
    side_share = 0.34

    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__(shell)
        self.draft = draft

    @property
    def army(self) -> Army:
        return self.draft.army

    @property
    def still_due(self) -> int:
        return max(deck.repair_cards_due(self.draft.content, self.army) - len(deck.drawn(self.army)), 0)

    def title(self) -> str:
        return "Repair cards"

    def tools(self) -> list[Node]:
        return [
            Button(icon="undo", under="Undo", enabled=bool(self.draft.history.past), on_tap=self.undo),
            Button(icon="print", under="Print", on_tap=self._print),
            Button(f"Deal {self.still_due}", icon="dice", solid=True, on_tap=self._deal)
            if self.still_due
            else Button("Done", icon="tick", solid=True, on_tap=self.escape),
        ]

    def body(self) -> Node:
        content = self.draft.content
        unplaced = known_cards(content, self.army.unplaced_repairs)
        waiting = [card for card in unplaced if giving.takers(content, self.army, card)]
        discarded = [card for card in unplaced if card not in waiting]
        given = list(giving.given(content, self.army))
        if not (unplaced or given):
            hint = "Deal them here, or draw real cards and tap each in the list."
            return empty(f"{many(self.still_due, 'repair card').capitalize()} to draw", hint)
        return Column(
            Text(progress(self.draft), "heading"),
            section("To give out", map(self._waiting, waiting)),
            section("Given out", bool(given) and Grid(map(self._given, given), least=CARD_WIDTH)),
            section("Discarded", discarded and Grid(map(self._discarded, discarded), least=CARD_WIDTH)),
            Text(SOURCE_KEY, "tiny", "quiet"),
            gap=16,
        )

    def side(self) -> Node | None:
        if not self.still_due:
            return None
        buttons = (
            Button(
                card.name,
                name=f"Draw {card.name}",
                sub=card.give_to,
                left=True,
                on_tap=partial(self._draw, card),
            )
            for card in deck.left_in_deck(self.draft.content, deck.drawn(self.army))
        )
        return section("Drawn at the table", Grid(buttons, least=180, gap=6))

    def undo(self) -> None:
        self.draft.undo()

    def redo(self) -> None:
        self.draft.redo()

    def _waiting(self, card: Repair) -> Node:
        buttons = (
            Button(
                spec.name,
                name=f"Give {card.name} to {spec.name}",
                sub=self._part_helped(card, spec),
                on_tap=partial(self._give, card, entry),
            )
            for entry, spec in giving.takers(self.draft.content, self.army, card).items()
        )
        return repair_panel(
            card,
            card.only_if and Text(f"Only if {card.only_if}.", "small", "quiet", icon="info"),
            Flow(buttons, self._put_back_button(card), gap=4),
            edge="accent",
        )

    def _part_helped(self, card: Repair, spec: Spec) -> str:
        """Which models of a formation the card fits. Empty if it fits them all."""
        units = [self.draft.content.units[each] for each in dict.fromkeys(spec.models)]
        fitting = [unit.name for unit in units if card.fits(unit)]
        return "" if len(fitting) == len(units) else f"{listed(fitting)} only"

    def _given(self, held: Given) -> Node:
        if card := self.draft.content.repairs.get(held.repair.card):
            return repair_panel(card, holder_row(self.draft, held))
        title = Text("Your own note", "strong", "accent", icon="pencil")
        return Panel(title, Text(held.repair.text), holder_row(self.draft, held), gap=4)

    def _discarded(self, card: Repair) -> Node:
        why = Text("Nothing in the army can take it.", "small", "quiet", icon="bin")
        return repair_panel(card, Row(Grow(why), self._put_back_button(card)))

    def _put_back_button(self, card: Repair) -> Node:
        return Button(
            "Put back", name=f"Put back {card.name}", flat=True, on_tap=partial(self._put_back, card)
        )

    def _deal(self) -> None:
        cards = deck.deal(self.draft.content, self.army, self.shell.dice)
        self.draft.change("deal repair cards", giving.draw(self.army, cards))

    def _draw(self, card: Repair) -> None:
        self.draft.change(f"draw {card.name}", giving.draw(self.army, [card]))

    def _give(self, card: Repair, entry: Entry) -> None:
        self.draft.change(f"give out {card.name}", giving.give(self.draft.content, self.army, card, entry))

    def _put_back(self, card: Repair) -> None:
        self.draft.change(f"put back {card.name}", giving.put_back(self.army, card.id))

    def _print(self) -> None:
        any_given = any(each.card for pick in self.army.picks() for each in pick.repairs)
        offer = f"{REPAIR_CARDS} 0" if any_given else REPAIR_DECK
        self.shell.push(late.PrintScreen(self.shell, self.army, offer))
