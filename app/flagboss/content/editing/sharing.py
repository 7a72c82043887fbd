"""The own cards that travel with an army, and how they join another player's."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from flagboss.content.editing import sets
from flagboss.content.editing.writing import HEADER, rewritten
from flagboss.content.load import checked, lay_files, load_content, published, shipped
from flagboss.content.loading.card_file import CardFile, Entry, Raw, parse, unsourced
from flagboss.content.loading.folder import card_files, catalogue_files, loose_files, set_in_use
from flagboss.content.loading.overlay import is_from_catalogue
from flagboss.content.model import reach
from flagboss.content.model.library import Content
from flagboss.files.journal import Contents

SECTIONS = {
    "cards": "army card",
    "datacards": "datacard",
    "units": "data sheet",
    "weapons": "weapon",
    "rules": "special rule",
    "tables": "table",
    "clans": "clan",
    "repairs": "repair card",
    "races": "race",
}
"""The core figures and the options belong to a table of players, not to an army."""

Key = tuple[str, str]
"""A section and an id."""


@dataclass(frozen=True)
class SharedCards:
    """Another player's cards, beside those in use here. What is the same on both tablets is left out."""

    file: CardFile
    content: Content
    """As the sender has them."""
    new: dict[Key, str]
    """Their names."""
    differing: dict[Key, str]
    """Their names, and how they differ."""


def cards_to_share(folder: Path, content: Content, armies: object) -> str:
    """TOML of the entries that this JSON leads to, less those that every tablet has."""
    files = card_files(folder)
    if not (files or catalogue_files(folder)):
        return ""
    base, raw = shipped(), lay_files(published(folder), files)[0]
    theirs, plain = sets.players_figures(raw, base), checked(base)
    shared: Raw = {}
    for section, entry_id in reached(content, armies):
        if _figures(content, section, entry_id) != _figures(plain, section, entry_id):
            entry = raw[section][entry_id]
            marks = ("source", "sources") if is_from_catalogue(entry_id, entry) else ()
            marked = {key: entry[key] for key in marks if entry.get(key)}
            shared.setdefault(section, {})[entry_id] = theirs[section][entry_id] | marked
    return rewritten(HEADER, shared) if shared else ""


def compare_shared_cards(folder: Path, file: CardFile) -> SharedCards:
    """Compares the cards in a shared file with ours, changing nothing. Cards with a mistake are refused."""
    content, ours = sets.laid(shipped(), file)[1], load_content(folder).content
    shared = SharedCards(file, content, {}, {})
    for section, noun in SECTIONS.items():
        for entry_id in file.sections.get(section, {}):
            sent, mine = _figures(content, section, entry_id), _figures(ours, section, entry_id)
            name = getattr(content, section)[entry_id].name
            if not mine:
                shared.new[section, entry_id] = name
            elif sent != mine:
                shared.differing[section, entry_id] = f"{name} {noun}: {', '.join(_differences(sent, mine))}"
    return shared


def set_with_shared_cards(
    folder: Path, shared: SharedCards, replacing: bool, name: str
) -> tuple[Path, Contents]:
    """The set that they are to go into, and the files to write for that.

    It is the set in use or, to replace any card, a copy put in use.
    """
    path = set_in_use(folder)
    file, under = sets.set_text(path), lay_files(published(folder), loose_files(folder))[0]
    sets.laid(under, file)
    sections = {section: dict(entries) for section, entries in file.sections.items()}
    loose = sets.players_figures(under, published(folder))
    for section, entry_id in (*shared.new, *(shared.differing if replacing else ())):
        # A set cannot take away what a loose file says, only say otherwise.
        sent = getattr(shared.content, section)[entry_id].model_dump(mode="json", exclude_none=True)
        unsaid = {figure: sent.get(figure, False) for figure in loose.get(section, {}).get(entry_id, {})}
        sections.setdefault(section, {})[entry_id] = unsaid | shared.file.sections[section][entry_id]
    text = rewritten(file.text, sections)
    sets.laid(under, parse(path, text))
    if replacing and shared.differing:
        return sets.planned_set(folder, f"{path.stem} with {name}", text)
    return path, {path: text.encode()}


def reached(content: Content, start: object) -> list[Key]:
    """The entries that this JSON leads to, of the sections that travel with an army."""
    return sorted(key for key in reach.reached(content, start) if key[0] in SECTIONS)


def _figures(content: Content, section: str, entry_id: str) -> Entry:
    """An entry's figures without their sources, since one that a player only confirmed is no different."""
    entry = getattr(content, section).get(entry_id)
    return dict(unsourced(entry.model_dump(mode="json"))) if entry else {}


def _differences(sent: Entry, mine: Entry) -> Iterator[str]:
    for figure, value in sent.items():
        if value != mine[figure]:
            short = all(
                type(each) in (int, str) and 0 < len(str(each)) < 30 for each in (value, mine[figure])
            )
            yield figure.replace("_", " ") + (f" {value} (yours {mine[figure]})" if short else "")
