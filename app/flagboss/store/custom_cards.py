"""The cards made in the army builder's form, which outlive the armies that use them."""

from pydantic import TypeAdapter, ValidationError

from flagboss.rules.epic.army.custom import Custom
from flagboss.store.database import Store

SETTING = "custom-cards"
_CARDS = TypeAdapter(list[Custom], config={"defer_build": True})


def kept_cards(store: Store) -> list[Custom]:
    try:
        return _CARDS.validate_json(store.setting(SETTING, "[]"))
    except ValidationError:
        return []


def keep_card(store: Store, custom: Custom | None, instead_of: Custom | None = None) -> None:
    others = [each for each in kept_cards(store) if each not in (custom, instead_of)]
    kept = [custom, *others] if custom else others
    store.set_setting(SETTING, _CARDS.dump_json(kept).decode())
