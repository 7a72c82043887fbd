"""Puts quickly made cards into the player's own cards, and keeps the armies' copies of them fresh."""

from contextlib import ExitStack, suppress
from functools import reduce
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from flagboss.content.editing import sets
from flagboss.content.editing.draft import Draft, Key
from flagboss.content.load import load_content
from flagboss.content.loading.card_file import Raw
from flagboss.content.loading.folder import set_in_use
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.files.journal import files_rewritten
from flagboss.rules.epic.army.custom import Custom, custom_content, is_quick_card
from flagboss.rules.epic.army.editing import carrying
from flagboss.store.armies import list_armies, save_army
from flagboss.store.database import OLD_CUSTOM_CARDS, Store


def keep_cards(folder: Path, cards: Content) -> None:
    """Adds to the set in use whichever of these entries the cards in use lack."""
    if entries := _lacking(folder, cards):
        sets.put_entries(set_in_use(folder), entries)


def drop_if_unused(store: Store, card_id: str) -> None:
    """Takes a card that has been replaced out of the set in use, unless something still needs it."""
    if not any(card_id in army.own.cards for army in list_armies(store)):
        with suppress(BadInput):
            draft = Draft(store.folder)
            draft.reset(*parts_of(draft.content, card_id))
            draft.save()


def parts_of(content: Content, card_id: str) -> list[Key]:
    """A quickly made card, with the entries that were made with it and that no other card needs."""
    others = content.players_part(("cards", each) for each in content.cards if each != card_id).entries()
    made = (key for key in content.entries() if key[1] == card_id or key[1].startswith(f"{card_id}-"))
    return [key for key in made if key not in others] if is_quick_card(card_id) else []


def refresh_armies(store: Store, content: Content) -> None:
    """Brings the copies that armies carry up to date with the cards in use."""
    if any(map(is_quick_card, content.cards)):
        for army in reversed(list_armies(store)):
            if (fresh := carrying(content, army)) is not army:
                save_army(store, fresh)


def move_old_cards(store: Store) -> None:
    """Moves the cards that the first release kept in a setting into the set in use, all or nothing.

    While the setting or the set has a mistake, they stay where they are.
    """
    with suppress(ValidationError, BadInput), ExitStack() as files:
        customs = TypeAdapter(list[Custom]).validate_json(store.setting(OLD_CUSTOM_CARDS))
        cards = reduce(Content.plus, map(custom_content, customs), Content())
        path, entries = set_in_use(store.folder), _lacking(store.folder, cards)
        # The journal is left last, so that it sees whether the transaction was committed.
        with store.plain_sql() as file:
            if entries:
                contents = {path: sets.with_entries(path, entries)}
                files.enter_context(files_rewritten(store.folder, contents, file.execute))
            file.execute("DELETE FROM setting WHERE name = ?", (OLD_CUSTOM_CARDS,))


def _lacking(folder: Path, cards: Content) -> Raw:
    """As a set's file would give them."""
    known = load_content(folder).content.entries()
    entries: Raw = {}
    for (section, key), entry in cards.entries().items():
        if (section, key) not in known:
            figures = entry.model_dump(mode="json", exclude_defaults=True, exclude={"id", "source"})
            entries.setdefault(section, {})[key] = figures
    return entries
