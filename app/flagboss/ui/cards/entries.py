"""The pages for an army card, a data sheet, a weapon and a special rule, and the core rules' figures."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args

from flagboss.content.editing.draft import Draft, Key
from flagboss.content.editing.entries import add_entry
from flagboss.content.model.figures import SOURCE_KEY, signed
from flagboss.content.model.units import UnitType
from flagboss.ui.armies.custom_form import MORALE, race_names
from flagboss.ui.cards.captions import caption, offered
from flagboss.ui.cards.editing import EditScreen
from flagboss.ui.cards.form import Form, labelled, number_box, removable
from flagboss.ui.cards.listing import PickScreen
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grid, Node, Panel, Text, section

TYPES = {each: each.capitalize() for each in get_args(UnitType)}
KINDS = {"company": "Company", "support": "Support", "special": "Special", "free": "Free"}
WAYS = {"direct": "Shots", "barrage": "Barrage", "template": "Flame template", "none": "Does not shoot"}
"""The other ways belong to one weapon's own rule."""
POINTS_STEP = 25


class EntryScreen(EditScreen):
    widest = 900

    def __init__(self, shell: Shell, draft: Draft, section: str, entry_id: str) -> None:
        super().__init__(shell, draft)
        self.form = Form(draft, section, entry_id)

    def title(self) -> str:
        return str(self.form["name"])

    def subject(self) -> list[Key]:
        return [(self.form.section, self.form.id)]

    def is_gone(self) -> bool:
        return self.form.id not in self.draft.ids(self.form.section)

    def body(self) -> Node:
        form = self.form
        pages = {"cards": army_card, "units": data_sheet, "weapons": _weapon, "rules": _rule, "core": _core}
        named = form.section != "core" and form.text("Name", "name")
        return Column(named, pages[form.section](self.shell, form), Text(SOURCE_KEY, "tiny", "quiet"), gap=14)


def pick_weapon(shell: Shell, draft: Draft, then: Callable[[str], object]) -> None:
    def make(name: str) -> None:
        with draft.one_step():
            then(weapon := add_entry(draft, "weapons", name, {"dice": "1", "save_mod": "0"}))
        edit_entry(shell, draft, "weapons", weapon)

    shell.push(PickScreen(shell, "Which weapon?", offered(draft.content, "weapons"), then, make))


def edit_entry(shell: Shell, draft: Draft, section: str, entry_id: str) -> None:
    shell.push(EntryScreen(shell, draft, section, entry_id))


def army_card(shell: Shell, form: Form) -> Node:
    mobs = bool(form["formations"])
    return Column(
        Grid(
            form.number("Points", "points", POINTS_STEP),
            form.number("VP", "vp"),
            mobs and form.number("Break point", "break_point", least=1, none="All"),
            mobs and form["machines"] and form.number("VP for its machine", "machine_vp", none="None"),
            least=190,
            most=4,
        ),
        mobs and form.one_of("Morale", "morale", MORALE),
        form["kind"] in KINDS and form.one_of("Kind of card", "kind", KINDS),
        form.draft.is_new("cards", form.id) and form.one_of("Army", "race", race_names(form.draft.content)),
        section(form.marked("Models", "formations"), Grid(_models(form), least=240) if mobs else None),
        section("Data sheets", Grid(_data_sheets(shell, form), least=270, gap=4) if mobs else None),
        gap=14,
    )


def _data_sheets(shell: Shell, form: Form) -> Iterator[Node]:
    content = form.draft.content
    ids = dict.fromkeys(unit for formation in form["formations"] for unit in formation["models"])
    for unit in filter(None, map(content.units.get, ids)):
        yield Button(
            unit.name,
            sub=caption(content, unit),
            icon="pencil",
            left=True,
            name=f"Data sheet: {unit.name}",
            on_tap=partial(edit_entry, shell, form.draft, "units", unit.id),
        )


def _models(form: Form) -> Iterator[Node]:
    formations, units = form["formations"], form.draft.content.units

    def put(place: int, unit: str, number: Any, typing: str) -> None:
        changed = formations[place] | {"models": formations[place]["models"] | {unit: number}}
        form.put("formations", [*formations[:place], changed, *formations[place + 1 :]], typing)

    for place, formation in enumerate(formations):
        for unit, number in formation["models"].items():
            name = f"{formation['name']}: {units[unit].name if unit in units else 'Boyz'}"
            yield labelled(
                name, number_box(f"{name}, {place + 1}", number, partial(put, place, unit), least=1)
            )


def data_sheet(shell: Shell, form: Form) -> Node:
    return Column(
        profile(form),
        Grid(
            form.number("Wounds", "wounds", least=1),
            form.number("Void shields", "void_shields"),
            least=170,
            most=4,
        ),
        form.one_of("Type", "type", TYPES),
        fixed_weapons(shell, form),
        rules(shell, form),
        gap=14,
    )


def profile(form: Form) -> Node:
    return Column(
        Grid(
            form.text("Move", "move", "e.g. 10cm"),
            form["save"] != "Template" and form.text("Save", "save", "e.g. 4+"),
            form.text("CAF", "caf", "e.g. +2"),
            form.number("Carries", "carries"),
            least=170,
            most=4,
        ),
        form.text("Note", "note", long=True),
        gap=14,
    )


def fixed_weapons(shell: Shell, form: Form) -> Node:
    pick = partial(pick_weapon, shell, form.draft, partial(_add, form, "weapons"))
    return section("Weapons that it always has", _linked(shell, form, "weapons", "Add a weapon", pick))


def rules(shell: Shell, form: Form) -> Node:
    def make(name: str) -> None:
        with form.draft.one_step():
            _add(form, "rules", rule := add_entry(form.draft, "rules", name, {"text": ""}))
        edit_entry(shell, form.draft, "rules", rule)

    def pick() -> None:
        known = offered(form.draft.content, "rules")
        shell.push(PickScreen(shell, "Which special rule?", known, partial(_add, form, "rules"), make))

    return section("Special rules", _linked(shell, form, "rules", "Add a special rule", pick))


def _add(form: Form, figure: str, entry_id: str) -> None:
    form.put(figure, list(dict.fromkeys([*form[figure], entry_id])))


def _linked(shell: Shell, form: Form, figure: str, add: str, pick: Callable[[], object]) -> Node:
    """A figure that lists entries of the section of its own name."""
    content, ids = form.draft.content, form[figure]
    rows = (
        removable(
            entry.name,
            caption(content, entry) if figure == "weapons" else "",
            partial(edit_entry, shell, form.draft, figure, entry.id),
            partial(form.put, figure, [each for each in ids if each != entry.id]),
        )
        for entry in filter(None, map(getattr(content, figure).get, ids))
    )
    return Grid(rows, Button(add, icon="plus", left=True, on_tap=pick), least=270, gap=4)


def _weapon(shell: Shell, form: Form) -> Node:
    return Column(
        Grid(
            form.text("Range", "range", "e.g. 50cm"),
            form.text("Dice", "dice", "e.g. 2, D6 or 6 BP"),
            form.text("To hit", "to_hit", "e.g. 5+"),
            form.text("Save modifier", "save_mod", "e.g. -2"),
            form.number("Damage bonus", "damage_bonus", least=-9),
            form.number("Shots a battle (0: any)", "shots"),
            form.number("Close combat dice", "fight_dice"),
            least=190,
            most=4,
        ),
        Text(_as_played(form), "small", "quiet"),
        form["way"] in WAYS and form.one_of("Fires as", "way", WAYS),
        Flow(
            form.switch("Ignores cover", "ignores_cover"), form.switch("One to a machine", "one_per_machine")
        ),
        form.text("Note", "note", long=True),
        gap=14,
    )


def _as_played(form: Form) -> str:
    """What the app makes of a weapon's figures, which are free text."""
    weapon = form.draft.content.weapons.get(form.id)
    if not weapon or weapon.fire_mode not in ("direct", "barrage"):
        return ""
    dice, hits = weapon.attack_dice or 1, f"on {weapon.needs}+" if weapon.needs else "automatically"
    fires = (
        f"attack dice {dice}, hitting {hits}" if weapon.fire_mode == "direct" else f"barrage points {dice}"
    )
    return f"The app plays it as: {fires}, save modifier {signed(weapon.save_modifier)}."


def _rule(shell: Shell, form: Form) -> Node:
    return Column(
        form.text("Text", "text", long=True), Panel(Text(form["text"] or "No text yet.", tone="quiet"))
    )


def _core(shell: Shell, form: Form) -> Node:
    return form.number(form["name"], "value", least=form["least"])


def house_rules(shell: Shell, draft: Draft) -> Node:
    options = (
        Button(
            each.name,
            sub=each.text,
            icon="tick" if draft.content.plays(each.id) else "close",
            tail="On" if each.on else "With NetEpic" if draft.content.plays(each.id) else "Off",
            on=draft.content.plays(each.id),
            lines=0,
            on_tap=partial(Form(draft, "options", each.id).put, "on", not each.on),
        )
        for each in draft.content.options.values()
    )
    figures = (_core(shell, Form(draft, "core", each)) for each in draft.content.core)
    return Column(
        section("Options", Grid(options, least=380)), Grid(figures, least=400, most=2, gap=14), gap=14
    )
