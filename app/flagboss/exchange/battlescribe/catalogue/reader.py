"""Goes through one catalogue, card by card."""

from typing import Any, get_args

from pydantic import ValidationError

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.catalogues import Catalogue
from flagboss.content.model.library import Content
from flagboss.content.model.mistakes import mistake_in
from flagboss.content.model.races import Colour, Race, slug
from flagboss.errors import BadInput
from flagboss.exchange.battlescribe.catalogue.cards import TooLarge, add_card
from flagboss.exchange.battlescribe.catalogue.conversion import LONGEST_ID, Conversion
from flagboss.exchange.battlescribe.catalogue.documents import Document
from flagboss.exchange.battlescribe.catalogue.entries import Entry, read_cards
from flagboss.exchange.battlescribe.catalogue.machines import add_machine
from flagboss.exchange.battlescribe.catalogue.units import is_machine, usual_abilities
from flagboss.exchange.names import Names


def read_catalogue(
    document: Document, game_system: Document, shipped: Content, before: Catalogue | None = None
) -> Catalogue:
    """Its cards, less those that `shipped` has. `before` is the revision that it replaces.

    A card that cannot be read is left out and reported. Raises `BadInput` if none can be.
    """
    entries = read_cards(document, game_system)
    if not any("caf" in each.model.figures for card in entries for each in card.walk() if each.model):
        raise BadInput(f"{document.where}: it has no Epic units; only NetEpic's catalogues can be added")
    race = _race(document.name, shipped, before)
    made = Conversion(shipped, race, dict(before.ids) if before else {})
    made.usual_abilities = usual_abilities(entries)
    if race.id not in shipped.races:
        made.sections["races"][race.id] = race
    names, already_shipped = Names(shipped), []
    for entry in entries:
        try:
            if _our_card(names, race, entry):
                already_shipped.append(entry.name)
                _add_weapons(made, entry)
            else:
                add_card(made, entry)
        except ValidationError as error:
            made.remark(entry.name, f"it is left out: {mistake_in(error).explained}")
        except TooLarge as error:
            made.remark(entry.name, f"it is left out: {error}")
    sections = {
        section: {entry_id: _plain(entry) for entry_id, entry in found.items()}
        for section, found in made.sections.items()
    }
    if before:
        _keep_what_has_gone(made, sections, before)
    return Catalogue(
        id=document.id,
        name=document.name[:LONGEST_ID],
        revision=document.revision,
        race=race.id,
        sections=sections,
        more_options=_more_options(made, before),
        ids=made.ids,
        remarks=tuple(made.remarks),
        already_shipped=tuple(already_shipped),
        ranged_weapons=len(made.fired),
        fired_weapons=sum(made.fired.values()),
    )


def _race(name: str, shipped: Content, before: Catalogue | None) -> Race:
    name = name[:LONGEST_ID]
    if known := shipped.races.get(before.race) if before else shipped.race_called(name):
        return known
    race_id = before.race if before else slug(name) or "unnamed"
    colours = get_args(Colour)
    colour = colours[sum(race_id.encode()) % len(colours)]
    return Race(id=race_id, name=name, colour=colour, free_cards=1, source="netepic")


def _our_card(names: Names, race: Race, entry: Entry) -> ArmyCard | None:
    """The shipped card that the entry is, as a roster's would be matched."""
    card = names.card(entry.name)
    return card if card and card.race == race.id else None


def _add_weapons(made: Conversion, entry: Entry) -> None:
    """A card that we have may still have weapons that we lack."""
    for each in entry.walk():
        if each.model and is_machine(each) and any(child.is_group and child.most for child in each.children):
            add_machine(made, each, each.model)


def _plain(entry: Any) -> dict[str, Any]:
    return dict(entry.model_dump(mode="json", exclude_defaults=True))


def _keep_what_has_gone(made: Conversion, sections: dict[str, dict[str, Any]], before: Catalogue) -> None:
    """An army or a correction may need what a newer revision has dropped or renamed."""
    for section, entries in before.sections.items():
        for entry_id, old in entries.items():
            new = sections.setdefault(section, {}).setdefault(entry_id, old)
            if section == "cards" and new is old and not before.removed:
                text = "it has gone from the catalogue, and is kept for the armies that have it"
                made.remark(old["name"], text, place=(section, entry_id))
            elif section == "cards" and (names := {old["name"], *old.get("aliases", ())} - {new["name"]}):
                new["aliases"] = sorted(names)
            elif section == "datacards" and new is not old:
                _keep_mounted_weapons(new, old)


def _keep_mounted_weapons(new: dict[str, Any], old: dict[str, Any]) -> None:
    options = {mount["id"]: mount["options"] for mount in old.get("mounts", ())}
    for mount in new.get("mounts", ()):
        mount["options"] = _merged(mount["options"], options.get(mount["id"], []))


def _more_options(made: Conversion, before: Catalogue | None) -> dict[str, dict[str, list[dict[str, Any]]]]:
    more = {datacard: dict(mounts) for datacard, mounts in before.more_options.items()} if before else {}
    for datacard, mounts in made.more_options.items():
        for mount, options in mounts.items():
            old = more.setdefault(datacard, {}).get(mount, [])
            more[datacard][mount] = _merged([_plain(each) for each in options.values()], old)
    return more


def _merged(new: list[dict[str, Any]], old: list[dict[str, Any]]) -> list[dict[str, Any]]:
    offered = {option["weapon"] for option in new}
    return new + [option for option in old if option["weapon"] not in offered]
