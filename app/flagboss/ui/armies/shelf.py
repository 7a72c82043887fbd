"""What the player has made before and may want again: named machines and custom cards."""

from pydantic import TypeAdapter, ValidationError

from flagboss.content.library import Content
from flagboss.rules.epic.army import Army, missing_entries
from flagboss.rules.epic.custom import Custom, customs_in
from flagboss.store.armies import list_armies
from flagboss.store.database import Store

SETTING = "custom-cards"
_CARDS = TypeAdapter(list[Custom], config={"defer_build": True})


def usable_armies(store: Store, content: Content) -> list[Army]:
    return [army for army in list_armies(store) if not missing_entries(content, army)]


def own_cards(store: Store) -> dict[str, tuple[Custom, bool]]:
    """By id, each with whether an army uses it. One made in the form outlives its army."""
    cards = {custom.id: (custom, False) for custom in _kept(store)}
    return cards | {custom.id: (custom, True) for army in list_armies(store) for custom in customs_in(army)}


def keep_card(store: Store, custom: Custom | None, instead_of: Custom | None = None) -> None:
    others = [each for each in _kept(store) if each not in (custom, instead_of)]
    kept = [custom, *others] if custom else others
    store.set_setting(SETTING, _CARDS.dump_json(kept).decode())


def _kept(store: Store) -> list[Custom]:
    try:
        return _CARDS.validate_json(store.setting(SETTING, "[]"))
    except ValidationError:
        return []
