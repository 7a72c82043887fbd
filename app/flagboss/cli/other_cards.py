"""The smaller games' cards, for `flagboss print`. Each game is imported only if it is asked for."""

from flagboss.sheets.layout.booklet import Booklet


def _square_grid() -> Booklet:
    from flagboss.content.square_grid import load_troops
    from flagboss.rules.skirmish.state import opening_state
    from flagboss.rules.square_grid.game import both_forces
    from flagboss.sheets.square_grid.cards import unit_cards

    deck = load_troops()
    return unit_cards(opening_state(deck, both_forces(deck)))


def _old_world() -> Booklet:
    from flagboss.content.old_world import load_glossary, load_monsters
    from flagboss.sheets.old_world.cards import glossary_pages, reference_cards

    cards = reference_cards(load_monsters())
    return Booklet(cards.title, cards.sections + glossary_pages(load_glossary()).sections)


OTHER_CARDS = {"square-grid": _square_grid, "old-world": _old_world}
