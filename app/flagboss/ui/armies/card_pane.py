"""All that can be done to one card of the army: name it, fit it out, move it, note its repair cards."""

from collections.abc import Callable
from functools import partial

from flagboss.content.model.cards import CLAN_BOYZ, CardFormation
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.rules.epic.army import (
    Fit,
    Pick,
    RepairCard,
    boss_of,
    bought_as_machine,
    card_of,
    editing,
    new_fit,
    pick_name,
)
from flagboss.rules.epic.army.allowance import Allowance, slots_of
from flagboss.rules.epic.army.custom import Custom, made_card, whole_custom_of
from flagboss.rules.epic.army.editing import Place
from flagboss.rules.epic.repair_cards import giving
from flagboss.rules.epic.repair_cards.deck import repair_cards_due, shared_by_all
from flagboss.rules.epic.repair_cards.refit import refit
from flagboss.store.custom_cards import drop_if_unused
from flagboss.ui.armies.captions import card_models, data_sheet, fit_caption, warnings
from flagboss.ui.armies.custom_form import CustomScreen, form_figures
from flagboss.ui.armies.draft import Draft
from flagboss.ui.armies.fitting import FitScreen
from flagboss.ui.armies.options import card_choices
from flagboss.ui.armies.own_cards import add_to_own_cards, edit_in_full
from flagboss.ui.armies.portraits import portrait
from flagboss.ui.armies.repair_cards import holder_row
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Field, Flow, Grid, Grow, Node, Row, Text, choices, section


def _only(formation: CardFormation) -> dict[str, object]:
    return {"formations": (formation,), "machines": (), "machine_count": 1, "lineup": ()}


class CardPane:
    def __init__(self, shell: Shell, draft: Draft, place: Place, close: Callable[[], None]) -> None:
        self.shell, self.draft, self.place, self.close = shell, draft, place, close
        self.repair = ""

    @property
    def pick(self) -> Pick:
        return editing.pick_at(self.draft.army, self.place)

    def node(self) -> Node:
        content, pick = self.draft.content, self.pick
        card = content.cards[pick.card]
        rename = Field(pick.name, name="Card name", placeholder="A name of your own", on_change=self._rename)
        return Column(
            Row(
                Grow(Text(pick_name(content, pick), "heading", lines=2)),
                Button("Done", icon="tick", solid=True, on_tap=self.close),
            ),
            warnings(each for each in self.draft.problems if (each.group, each.card) == self.place),
            not bought_as_machine(card) and rename,
            card.source == "player"
            and Button("Change its figures", icon="pencil", left=True, on_tap=self._edit_figures),
            card_choices(card, pick.options, self._choose),
            self._machines(),
            not card.leads and self._moves(),
            self._repairs(),
            self._detachments(),
            self._data_sheets(),
            Text(card.note, "small", "quiet"),
            Text(SOURCE_KEY, "tiny", "quiet"),
            gap=14,
        )

    def fit_out(self, number: int) -> None:
        fit = self.pick.machines[number]
        taken = {each.id for each in self.draft.army.machines() if each is not fit}
        keep = partial(self._keep_machine, number, run=object())
        self.shell.push(FitScreen(self.shell, fit, self.draft.content, keep, keep, taken))

    def _choose(self, options: tuple[str, ...]) -> None:
        self._change("choose an option", options=options)

    def _detachments(self) -> Node:
        """For a card that has several."""
        content, card = self.draft.content, card_of(self.draft.content, self.pick)
        rows = (
            Text(f"{each.name}: {card_models(content, card.model_copy(update=_only(each)))}", "small")
            for each in card.formations
        )
        return section("Detachments", len(card.formations) > 1 and Column(rows, gap=2))

    def _data_sheets(self) -> Node:
        content = self.draft.content
        units = [content.units[each] for each in self._units()]
        content, refitted = refit(content, units, shared_by_all(content, self.pick))
        return section("Data sheets", (data_sheet(content, unit) for unit in refitted))

    def _units(self) -> list[str]:
        content, lead = self.draft.content, self.draft.army.groups[self.place.group].lead
        clan = content.clans.get(content.cards[lead.card].clan) if lead else None
        units = [content.datacards[fit.datacard].unit for fit in self.pick.machines]
        units += [unit for entry in card_of(content, self.pick).formations for unit in entry.models]
        return list(
            dict.fromkeys(
                clan.boyz if clan and each == CLAN_BOYZ else each
                for each in units
                if clan or each != CLAN_BOYZ
            )
        )

    def _machines(self) -> Node:
        content, pick = self.draft.content, self.pick
        card = content.cards[pick.card]
        short = len(pick.machines) < card.machine_count
        more = (
            Button(
                f"Add a {content.datacards[each].name}",
                icon="plus",
                on_tap=partial(self._keep_machine, len(pick.machines), new_fit(content, each)),
            )
            for each in card.machines
        )
        return Column(
            (self._machine(number, fit) for number, fit in enumerate(pick.machines)),
            short and Flow(more),
            gap=14,
        )

    def _machine(self, number: int, fit: Fit) -> Node:
        content, mob = self.draft.content, self.pick.machines
        card, datacard = content.cards[self.pick.card], content.datacards[fit.datacard]
        kind = "Gargant" if card.is_mob else datacard.name
        who = fit.name or (f"{kind} {number + 1}" if card.machine_count > 1 else datacard.name)
        button = Button(
            f"Fit out {who}",
            sub=fit_caption(content, fit),
            icon="sliders",
            left=True,
            on_tap=partial(self.fit_out, number),
        )
        if card.machine_count == len(mob) == 1:
            return Column(portrait(content, fit.datacard, 140, fit.weapons, fit.cars), button)
        if card.lineup and len(mob) <= card.machine_count:
            return button
        boss = boss_of(content, mob)
        types = {each: content.datacards[each].name.removesuffix(" Gargant") for each in card.machines}
        return Column(
            button,
            Row(
                map(Grow, choices(types, fit.datacard, partial(self._change_type, number), who)),
                Grow(
                    Button(
                        "Boss",
                        name=f"{who}: Boss",
                        icon="flag",
                        on=fit is boss,
                        # The biggest is the Boss; the player picks only among equals.
                        enabled=datacard.size == content.datacards[boss.datacard].size,
                        on_tap=partial(self._keep_machine, number, fit.model_copy(update={"boss": True})),
                    )
                ),
                len(mob) > card.machine_count
                and Button(
                    icon="bin",
                    name=f"Take out {who}",
                    on_tap=partial(
                        self._change, f"take out {who}", machines=mob[:number] + mob[number + 1 :]
                    ),
                ),
                gap=4,
            ),
            gap=4,
        )

    def _moves(self) -> Node:
        content, pick, buttons = self.draft.content, self.pick, []
        for number, group in enumerate(self.draft.army.groups):
            room = Allowance.of(content, group)
            if room and group.lead and number != self.place.group:
                name = pick_name(content, group.lead)
                refusal = room.refusal(content.cards[pick.card], slots_of(content, pick))
                buttons.append(
                    Button(name, name=f"Move to {name}", sub=refusal, on_tap=partial(self._move, number))
                )
        return section("Move to", buttons and Grid(buttons, least=170, gap=6))

    def _repairs(self) -> Node:
        army, pick = self.draft.army, self.pick
        due = repair_cards_due(self.draft.content, army)
        if not due and not pick.repairs:
            return Column()
        names = [entry.name for entry in card_of(self.draft.content, pick).formations]
        names = names or [pick_name(self.draft.content, pick)]
        held = (each for each in giving.given(self.draft.content, army) if each.place == self.place)
        return section(
            "Repair cards",
            (holder_row(self.draft, each, each.repair.text) for each in held),
            Field(
                self.repair,
                name="Repair card",
                placeholder="A card of your own, in your words",
                on_change=self._type_repair,
            ),
            Flow(
                Button(f"Note on {name}", icon="plus", on_tap=partial(self._note, number))
                for number, name in enumerate(names)
            ),
        )

    def _type_repair(self, text: str) -> None:
        self.repair = text

    def _note(self, formation: int) -> None:
        card = RepairCard(text=self.repair.strip() or "Kustom repair", formation=formation)
        self._change("note a repair card", repairs=(*self.pick.repairs, card))
        self.repair = ""

    def _rename(self, name: str) -> None:
        self._change("name a card", run=self, name=name.strip())

    def _change(self, does: str, run: object = None, **changes: object) -> None:
        pick = self.pick.model_copy(update=changes)
        self.draft.change(
            does, editing.replace_card(self.draft.content, self.draft.army, self.place, pick), run
        )

    def _change_type(self, number: int, datacard: str) -> None:
        if (fit := self.pick.machines[number]).datacard != datacard:
            self._keep_machine(number, editing.as_type(self.draft.content, fit, datacard))

    def _keep_machine(self, number: int, fit: Fit, run: object = None) -> None:
        content = self.draft.content
        army = editing.replace_machine(content, self.draft.army, self.place, number, fit)
        self.draft.change(f"fit out {content.datacards[fit.datacard].name}", army, run)

    def _move(self, group: int) -> None:
        does = f"move {pick_name(self.draft.content, self.pick)}"
        self.draft.change(does, editing.move_card(self.draft.army, self.place, group))
        self.close()

    def _edit_figures(self) -> None:
        """Opens the quick form if it can hold the whole card, and otherwise the editor."""
        shell, card_id, place = self.shell, self.pick.card, self.place
        old = whole_custom_of(self.draft.content, card_id)
        if not old:
            edit_in_full(shell, self.draft.content, card_id)
            return

        def done(custom: Custom) -> None:
            army = editing.replace_custom(self.draft.content, self.draft.army, place, custom)
            self.draft.change(f"change {old.name}", army)
            drop_if_unused(shell.store, card_id)
            shell.content = shell.read_content()
            add_to_own_cards(shell, made_card(self.draft.content, custom)[1])
            self.close()

        shell.push(CustomScreen(shell, form_figures(old), done))
