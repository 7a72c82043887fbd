"""Mekboy kustom repair cards: the deck, the figures that they change, and their rolls."""
