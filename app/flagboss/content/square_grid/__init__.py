"""The troop types of Square-grid Epic."""

from flagboss.content.load import read_shipped
from flagboss.content.skirmish import Deck


def load_troops() -> Deck:
    return read_shipped(Deck, "square-grid/*.toml")
