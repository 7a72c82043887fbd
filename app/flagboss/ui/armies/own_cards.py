"""What the player has made before and may want again: named machines and own cards."""

from functools import reduce

from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.epic.army import Army, missing_entries
from flagboss.startup import late
from flagboss.store.armies import list_armies
from flagboss.store.custom_cards import keep_cards
from flagboss.store.database import Store
from flagboss.ui.window.shell import Shell


def usable_armies(store: Store, content: Content) -> list[Army]:
    return [army for army in list_armies(store) if not missing_entries(content, army)]


def with_carried_cards(store: Store, content: Content) -> Content:
    """The cards in use, and those that only armies have."""
    return reduce(Content.plus, (army.own for army in list_armies(store)), content)


def add_to_own_cards(shell: Shell, cards: Content) -> None:
    """Adds an army's cards to the set in use. If that cannot be written, the army still has them."""
    if cards.cards.keys() - shell.content.cards.keys():
        try:
            keep_cards(shell.store.folder, cards)
        except BadInput as error:
            shell.tell(f"Kept in the army, but not in Own cards. {error}", problem=True)
        else:
            shell.content = shell.read_content()


def edit_in_full(shell: Shell, content: Content, card_id: str) -> None:
    """Opens a card in the editor. One that only an army has joins the set in use first."""
    keep_cards(shell.store.folder, content.players_part([("cards", card_id)]))
    draft, card = late.Draft(shell.store.folder), content.cards[card_id]
    shell.content = draft.content
    late.edit(shell, draft, "datacards" if card.machines == (card_id,) else "cards", card_id)
