"""Custom formations and machines in army text, both ways."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from flagboss.content.model.figures import Model
from flagboss.content.model.library import Content
from flagboss.content.model.races import NO_RACE, slug
from flagboss.content.model.units import UnitType
from flagboss.exchange.text.lines import Line, quote, quote_if_needed
from flagboss.rules.epic.army.custom import NOTE_LENGTH, Custom, checked_custom

HEAD = re.compile(r"custom (formation|machine|titan)", re.IGNORECASE)
CARD_FIGURES = {
    "points": "points",
    "break_point": "break point",
    "morale": "morale",
    "vp": "VP",
    "shields": "shields",
}
MODEL_FIGURES = {"move": "move", "save": "save", "caf": "CAF", "detachment": "detachment", "note": "note"}
GUN_FIGURES = {"range": "range", "dice": "dice", "to_hit": "to hit", "save_mod": "save mod", "note": "note"}
CARD_WORDS = dict.fromkeys(("company", "support", "special"), "kind")
MODEL_WORDS = dict.fromkeys(get_args(UnitType), "type")


class CustomDraft:
    """A custom card whose `Model:` and `Weapon:` lines are still being read."""

    def __init__(self, line: Line, build: str, name: str, figures: str, content: Content, race: str) -> None:
        """`race` is the card's unless its figures name one."""
        self.line = line
        self.models: list[dict[str, Any]] = []
        self.figures: dict[str, Any] = {"name": name, "build": build.lower(), "models": self.models}
        parts = []
        for part in figures.split(","):
            if named := _race_in(content, part):
                race = named
            else:
                parts.append(part)
        self.figures["race"] = race or NO_RACE
        for field, value in _figures(line, parts, CARD_FIGURES, CARD_WORDS).items():
            label = CARD_FIGURES.get(field)
            self.figures[field] = line.number(value, label) if label else value

    def add_model(self, line: Line, text: str) -> None:
        head, *rest = text.split(",")
        name, count = line.count(head.strip())
        figures = _figures(line, rest, MODEL_FIGURES, MODEL_WORDS)
        self.models.append({"name": line.value(name), "count": count or 1, "weapons": [], **figures})

    def add_weapon(self, line: Line, text: str) -> None:
        if not self.models:
            raise line.mistake("a Weapon: line needs a Model: line above it")
        name, *rest = text.split(",")
        self.models[-1]["weapons"].append({"name": line.value(name), **_figures(line, rest, GUN_FIGURES, {})})

    def finished(self) -> Custom:
        return checked_custom(self.figures, self.line.where)


def _race_in(content: Content, part: str) -> str:
    """The race id in "Eldar", or in "race Necron", which need not be known here. Empty for other words."""
    labelled = re.fullmatch(r"race (.+)", part.strip(), re.IGNORECASE)
    if race := content.race_called(labelled[1] if labelled else part):
        return race.id
    return slug(labelled[1]) if labelled else ""


def custom_lines(content: Content, custom: Custom, name: str) -> Iterator[str]:
    head = f"Custom {'Titan' if custom.build == 'titan' else custom.build} {quote(custom.name)}"
    word = custom.race.replace("-", " ").title()
    race = [] if custom.race == NO_RACE else [word if custom.race in content.races else f"race {word}"]
    figures = ", ".join([custom.kind, *race, *_written(custom, CARD_FIGURES)])
    yield f"{head} {quote(name)}: {figures}" if name else f"{head}: {figures}"
    for troops in custom.models:
        models = f"{troops.count}x {quote(troops.name)}"
        yield f"  Model: {', '.join([models, troops.type, *_written(troops, MODEL_FIGURES)])}"
        for gun in troops.weapons:
            yield f"    Weapon: {', '.join([quote(gun.name), *_written(gun, GUN_FIGURES)])}"


def _written(entry: Model, labels: Mapping[str, str]) -> list[str]:
    given = entry.model_dump(exclude_defaults=True, include=set(labels))
    return [
        f"{labels[field]} {quote_if_needed(str(value), after_comma=True)}" for field, value in given.items()
    ]


def _figures(
    line: Line, parts: list[str], labels: Mapping[str, str], words: Mapping[str, str]
) -> dict[str, str]:
    """Reads a card's figures. Each part is a word such as "infantry", or a label and its figure."""
    figures = {}
    for part in filter(None, map(str.strip, parts)):
        if part.lower() in words:
            figures[words[part.lower()]] = part.lower()
            continue
        for form in ("{} (.+)", r"(\d+) {}"):
            tried = ((field, re.fullmatch(form.format(label), part, re.I)) for field, label in labels.items())
            if found := next(((field, match[1]) for field, match in tried if match), None):
                figures[found[0]] = line.value(found[1], NOTE_LENGTH)
                break
        else:
            raise line.mistake(f"{line.shown(part)} is not one of: {', '.join([*words, *labels.values()])}")
    return figures
