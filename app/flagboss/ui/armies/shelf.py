"""What the player has made before and may want again: named machines and custom cards."""

from flagboss.content.model.library import Content
from flagboss.rules.epic.army import Army, missing_entries
from flagboss.rules.epic.army.custom import Custom, customs_in
from flagboss.store.armies import list_armies
from flagboss.store.custom_cards import kept_cards
from flagboss.store.database import Store


def usable_armies(store: Store, content: Content) -> list[Army]:
    return [army for army in list_armies(store) if not missing_entries(content, army)]


def own_cards(store: Store) -> dict[str, tuple[Custom, bool]]:
    """By id, each with whether an army uses it. One made in the form outlives its army."""
    cards = {custom.id: (custom, False) for custom in kept_cards(store)}
    return cards | {custom.id: (custom, True) for army in list_armies(store) for custom in customs_in(army)}
