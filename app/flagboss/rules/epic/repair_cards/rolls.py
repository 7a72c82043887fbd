"""Importing this joins the repair cards' rolls to the game."""

from flagboss.rules.epic.repair_cards import (  # noqa: F401
    attacks,
    brawling,
    courage,
    dealing,
    moving,
    protection,
    transforming,
)
