"""The quick form for a formation, shielded machine or Titan of the player's own."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from itertools import groupby
from typing import Any, get_args

from flagboss import limits
from flagboss.content.model.library import Content
from flagboss.content.model.units import UnitType
from flagboss.errors import BadInput
from flagboss.rules.epic.army.custom import MOST_WEAPONS, NOTE_LENGTH, Build, Custom, checked_custom
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import (
    Button,
    Column,
    Field,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Text,
    choices,
    section,
)

Figures = dict[str, Any]
BUILDS: dict[Build, str] = {"formation": "Formation", "machine": "Machine", "titan": "Titan"}
ABOUT = {
    "formation": "Stands or vehicles that break together. Each detachment takes its own orders.",
    "machine": "One super-heavy vehicle behind void shields, destroyed by one unsaved hit.",
    "titan": "Void shields, and a stand-in* template and tables. Its first four weapons can be shot off.",
}
KINDS = {"company": "Company", "support": "Support", "special": "Special"}
MORALE = {None: "Never tests"} | {roll: f"{roll}+" for roll in range(2, 7)}
TYPES = {each: each.capitalize() for each in get_args(UnitType)}
# Each figure's label, and the hint in its empty box.
NUMBERS = {
    "points": ("Points", "0"),
    "vp": ("VP", "0"),
    "break_point": ("Break point", "When all are lost"),
    "shields": ("Void shields", "0"),
    "count": ("How many", "1"),
}
MODEL = {"move": ("Move", "e.g. 10cm"), "save": ("Save", "None"), "caf": ("CAF", "0")}
GUN = {
    "range": ("Range", "e.g. 50cm"),
    "dice": ("Dice", "1, or e.g. 6 BP"),
    "to_hit": ("To hit", "e.g. 5+"),
    "save_mod": ("Save mod", "0"),
}


def race_names(content: Content) -> dict[str, str]:
    """The races' names by id, for a row of choices."""
    return {race.id: race.name for race in content.races.values()}


def form_figures(custom: Custom) -> Figures:
    """As the form holds them, with the models listed under their detachments."""
    figures = custom.model_dump(mode="json")
    parts = groupby(figures.pop("models"), lambda model: model["detachment"])
    return figures | {"detachments": [{"name": name, "models": list(models)} for name, models in parts]}


class CustomScreen(Screen):
    """`figures` are those of `form_figures`, or some of them. `done` is called once they are whole."""

    def __init__(self, shell: Shell, figures: Figures, done: Callable[[Custom], None]) -> None:
        super().__init__(shell)
        self.done = done
        self.figures: Figures = deepcopy({"detachments": [{"models": [{"weapons": [{}]}]}], **figures})
        self.untouched = deepcopy(self.figures)

    @property
    def machine(self) -> bool:
        return bool(self.figures["build"] != "formation")

    def title(self) -> str:
        return self.figures.get("name") or f"{BUILDS[self.figures['build']]} of your own"

    def body(self) -> Node:
        card = self.figures
        numbers = ("points", "vp", "shields" if self.machine else "break_point")
        return Column(
            Text(ABOUT[card["build"]], tone="quiet"),
            Panel(
                self._box(card, "name", "Name", "What the card is called"),
                Grid((self._box(card, each, *NUMBERS[each]) for each in numbers), least=120, most=3),
                Flow(
                    self._choice(card, "kind", "Card", KINDS),
                    not self.machine and self._choice(card, "morale", "Morale", MORALE),
                    gap=16,
                ),
                self._choice(card, "race", "Race", race_names(self.shell.content)),
            ),
            map(self._detachment, range(len(card["detachments"]))),
            not self.machine and Flow(Button("Another detachment", icon="copy", on_tap=self._add_detachment)),
        )

    def _detachment(self, place: int) -> Node:
        detachments = self.figures["detachments"]
        own, who, several = detachments[place], f"Detachment {place + 1}", len(detachments) > 1
        models, first = own["models"], 1 + sum(len(each["models"]) for each in detachments[:place])
        another = Button(
            "Another kind of model",
            icon="plus",
            name=f"{who}: another kind of model" if several else "Another kind of model",
            on_tap=lambda: models.append({"weapons": []}),
        )
        return Column(
            several
            and Row(
                Grow(self._box(own, "name", who, self._usual_name(place))),
                self._bin(who, partial(detachments.pop, place)),
            ),
            (self._model(f"Model {first + at}", models, at) for at in range(len(models))),
            not self.machine and Flow(another),
        )

    def _add_detachment(self) -> None:
        """Adds a copy of the last detachment, since a company's are usually alike."""
        detachments = self.figures["detachments"]
        detachments.append({"models": deepcopy(detachments[-1]["models"])})

    def _usual_name(self, place: int) -> str:
        name, number = self.figures.get("name", "").strip() or "Detachment", f" {place + 1}"
        return str(name[: limits.NAME_LENGTH - len(number)] + number)

    def footer(self) -> Node:
        try:
            self._custom()
            verdict = Text("Your figures are marked ‡ on screen and paper.", "small", "quiet")
        except BadInput as error:
            verdict = Text(str(error), "small", "danger" if self.figures != self.untouched else "quiet", 3)
        return Row(Grow(verdict), Button("Keep it", icon="tick", solid=True, on_tap=self._finish))

    def escape(self) -> None:
        """Going back keeps a form that is whole, and offers the way back to one that is not."""
        if self.figures == self.untouched:
            self.shell.back()
            return
        try:
            self._custom()
        except BadInput as error:
            shell, figures, done = self.shell, self.figures, self.done
            shell.back()
            shell.tell(f"Not kept. {error}", undo=lambda: shell.push(CustomScreen(shell, figures, done)))
        else:
            self._finish()

    def _finish(self) -> None:
        self.done(self._custom())
        self.shell.back()

    def _model(self, who: str, models: list[Figures], at: int) -> Node:
        model, weapons = models[at], models[at]["weapons"]
        name = self._box(model, "name", "Model", self.figures.get("name") or "Its name", who)
        return Panel(
            not self.machine
            and Row(
                Grow(name, 3),
                Grow(self._box(model, "count", *NUMBERS["count"], who)),
                len(models) > 1 and self._bin(who, partial(models.pop, at)),
            ),
            not self.machine and self._choice(model, "type", f"{who} type", TYPES, "infantry"),
            Grid((self._box(model, each, *MODEL[each], who) for each in MODEL), least=120, most=3),
            (self._weapon(f"{who} weapon {place + 1}", weapons, place) for place in range(len(weapons))),
            self._box(model, "note", "Special rules", "Anything to remember at the table", who),
            len(weapons) < MOST_WEAPONS
            and Flow(
                Button(
                    "Another weapon",
                    icon="plus",
                    name=f"{who}: another weapon",
                    on_tap=lambda: weapons.append({}),
                )
            ),
        )

    def _weapon(self, who: str, weapons: list[Figures], place: int) -> Node:
        gun = weapons[place]
        name = Grow(self._box(gun, "name", "Weapon", "Its name", who), 2)
        figures = [Grow(self._box(gun, each, *GUN[each], who)) for each in GUN]
        remove = self._bin(who, partial(weapons.pop, place))
        return Row(name, figures, remove) if self.wide else Column(Row(name, remove), Row(figures))

    def _bin(self, who: str, remove: Callable[[], object]) -> Node:
        def take_out() -> None:
            before = deepcopy(self.figures)
            remove()
            self.shell.tell(f"Took out {who.lower()}.", undo=partial(self.figures.update, before))

        return section(" ", Button(icon="bin", name=f"Take out {who.lower()}", flat=True, on_tap=take_out))

    def _box(self, of: Figures, figure: str, label: str, hint: str, who: str = "") -> Node:
        value = of.get(figure)
        field = Field(
            "" if value is None else str(value),
            name=f"{who}: {label}" if who else label,
            placeholder=hint,
            on_change=partial(of.__setitem__, figure),
        )
        if figure == "note":
            field.most = NOTE_LENGTH
        return section(label, field)

    def _choice(
        self, of: Figures, figure: str, label: str, options: Mapping[Any, str], usual: object = None
    ) -> Node:
        buttons = choices(options, of.get(figure, usual), partial(of.__setitem__, figure), label)
        return section(label, Flow(buttons, gap=4))

    def _custom(self) -> Custom:
        card = _filled(self.figures)
        if "name" not in card:
            raise BadInput("It needs a name.")
        usual = {"name": card["name"]}
        if self.machine:
            usual["type"] = "titan" if card["build"] == "titan" else "super-heavy"
        detachments, models, names = card.pop("detachments"), [], set()
        for place, detachment in enumerate(map(_filled, detachments)):
            name = detachment.get("name", self._usual_name(place)) if len(detachments) > 1 else ""
            if name in names:
                raise BadInput(f"Two detachments are called '{name}'.")
            names.add(name)
            for model in detachment["models"]:
                guns = [{"name": "Weapon"} | gun for gun in map(_filled, model["weapons"]) if gun]
                models.append(usual | _filled(model) | {"weapons": guns, "detachment": name})
        return checked_custom(card | {"models": models})


def _filled(figures: Figures) -> Figures:
    """The form's figures without its empty boxes, and with its numbers read."""
    filled = {name: value.strip() if isinstance(value, str) else value for name, value in figures.items()}
    filled = {name: value for name, value in filled.items() if value != ""}
    for name, (label, _) in NUMBERS.items():
        if isinstance(typed := filled.get(name), str):
            if not (digits := typed.replace(",", "")).isdecimal():
                raise BadInput(f"{label} should be a whole number, not '{typed}'.")
            filled[name] = int(digits)
    return filled
