"""Every figure that is not from the rulebook, for an owner of the real cards to go through."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from flagboss.content.editing.draft import Draft
from flagboss.content.editing.machines import MachineDraft
from flagboss.content.loading.overlay import PLAYER
from flagboss.content.model.datacards import Datacard, Option, View
from flagboss.content.model.figures import SOURCE_MARKS, Source, Sourced
from flagboss.content.model.library import Content
from flagboss.memo import memoised

LABELS = {
    "datacards": {"views": "Templates", "locations": "Saves", "mounts": "Mounts and arcs", "blast": "Blast"},
    "tables": {"rows": "Rows"},
    "core": {"value": "Value"},
    "units": {
        "move": "Move",
        "save": "Save",
        "caf": "CAF",
        "carries": "Carries",
        "wounds": "Wounds",
        "void_shields": "Void shields",
    },
    "weapons": {"range": "Range", "dice": "Dice", "to_hit": "To hit", "save_mod": "Save modifier"},
    "cards": {
        "points": "Points",
        "break_point": "Break point",
        "vp": "VP",
        "machine_vp": "VP for its machine",
        "morale": "Morale",
        "kind": "Kind",
        "formations": "Models",
    },
    "rules": {"text": "Text"},
}
"""The figures of each section that a card prints."""
NONE_MEANS = {"break_point": "when all are lost", "morale": "never tests"}
PRINTED_IF_BLANK = (*NONE_MEANS, "value", "points", "vp")


@dataclass(frozen=True)
class Listed:
    section: str
    id: str
    figure: str
    """For the price of a weapon on a datacard, "price:" and the weapon."""
    label: str
    shown: str
    source: Source
    confirm: Callable[[], None] = field(compare=False)


def figures_of(draft: Draft, section: str, entry_id: str) -> Iterator[Listed]:
    """Those of one entry that are not the rulebook's."""
    entry: Sourced = getattr(draft.content, section)[entry_id]
    for figure, source in _printed(section, entry):
        label, confirm = LABELS[section][figure], partial(_confirm, draft, section, entry_id, figure)
        yield Listed(section, entry_id, figure, label, _shown(draft, entry, figure), source, confirm)
    if isinstance(entry, Datacard):
        yield from (each for each in _fittings(draft, entry) if each.source != "rulebook")


def unofficial(draft: Draft) -> Iterator[Listed]:
    for section in LABELS:
        for entry_id in getattr(draft.content, section):
            yield from figures_of(draft, section, entry_id)


def count_by_source(content: Content) -> Counter[Source]:
    """How many of the `unofficial` figures come from each source."""
    return sum((_counted(section, getattr(content, section)) for section in LABELS), Counter())


@memoised
def _counted(section: str, entries: Mapping[str, Sourced]) -> Counter[Source]:
    sources = [source for entry in entries.values() for _, source in _printed(section, entry)]
    for card in (entry for entry in entries.values() if isinstance(entry, Datacard)):
        sources += [card.shields.source_of("number")] if card.shields else []
        sources += [option.source_of("points") for option in _options(card).values()]
    return Counter(source for source in sources if source != "rulebook")


def _printed(section: str, entry: Sourced) -> Iterator[tuple[str, Source]]:
    """The name and source of each figure that it prints, but for the rulebook's."""
    for figure in LABELS[section]:
        source = entry.source_of(figure)
        if source != "rulebook" and (getattr(entry, figure) or figure in PRINTED_IF_BLANK):
            yield figure, source


def _options(card: Datacard) -> dict[str, Option]:
    return {option.weapon: option for mount in card.mounts for option in mount.options}


def _confirm(draft: Draft, section: str, entry_id: str, figure: str) -> None:
    """Marks a figure as checked by its owner. The value is written too, so that no update changes it."""
    figures = draft.figures(section, entry_id)
    if figure == "views":
        figures[figure] = [view | {"source": PLAYER} for view in figures[figure]]
    together = ("dice", figure) if section == "tables" else (figure,)
    draft.change(section, entry_id, {each: figures[each] for each in together})


def _fittings(draft: Draft, card: Datacard) -> Iterator[Listed]:
    machine, listed = MachineDraft(draft, card.id), partial(Listed, "datacards", card.id)
    if shields := card.shields:
        confirm = partial(machine.change_shields, number=shields.number)
        yield listed(
            "shields", f"{shields.noun.capitalize()}s", shields.number, shields.source_of("number"), confirm
        )
    for weapon, option in _options(card).items():
        name, confirm = draft.content.weapons[weapon].name, partial(machine.price, weapon, option.points)
        yield listed(f"price:{weapon}", name, f"{option.points} points", option.source_of("points"), confirm)


def _shown(draft: Draft, entry: Sourced, figure: str) -> str:
    value: Any = getattr(entry, figure)
    match figure:
        case "rows":
            return " · ".join(f"{row.range} {row.title}" for row in value)
        case "views":
            return ", ".join(_view_shown(each, entry.source_of(figure)) for each in value)
        case "locations" if isinstance(entry, Datacard):
            return ", ".join(f"{each.short} {saves_shown(entry, each.id)}" for each in value)
        case "mounts":
            return ", ".join(f"{each.name} {each.arc}" for each in value)
        case "formations":
            units, models = draft.content.units, (pair for each in value for pair in each.models.items())
            return ", ".join(f"{n} {units[unit].name if unit in units else 'Boyz'}" for unit, n in models)
    return NONE_MEANS[figure] if value is None else f"{value}+" if figure == "morale" else str(value)


def _view_shown(view: View, usual: Source) -> str:
    size = view.dice or f"{len(view.grid[0])}×{len(view.grid)}"
    mark = "" if view.source == usual else SOURCE_MARKS[view.source or "rulebook"]
    return f"{view.name} {size}{mark}"


def saves_shown(card: Datacard, location_id: str) -> str:
    """Its usual save and then any other that a square has, as in "2+/3+"."""
    on_squares = {
        card.save_at(view, row, column)
        for view in card.views
        for row, line in enumerate(view.grid)
        for column, each in enumerate(line)
        if each == location_id
    }
    saves = dict.fromkeys((card.location(location_id).save, *sorted(on_squares)))
    return "/".join(f"{save}+" for save in saves)
