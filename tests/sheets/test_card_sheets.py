"""The paper of the small card games."""

import pytest

from flagboss.cli.main import main
from flagboss.cli.printing.other_games import old_world_cards, square_grid_cards
from flagboss.content.old_world import load_monsters
from flagboss.content.square_grid import load_troops
from flagboss.rules.skirmish.state import Pick, opening_state
from flagboss.sheets.layout.paper import A4, LETTER
from flagboss.sheets.old_world.cards import monster_cards
from flagboss.sheets.square_grid.cards import unit_cards
from tests.games.skirmish import sides
from tests.sheets.pages import POLISH, faults, pages_of, pdf_text, tick_boxes, words

GAMES = [(load_troops, unit_cards, "marines"), (load_monsters, monster_cards, "rat-ogres")]


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("game", [square_grid_cards, old_world_cards])
def test_each_game_fits_two_clean_pages(game, paper):
    assert [faults(page) for page in pages_of(game(), paper)] == [[], []]


@pytest.mark.parametrize(("game", "last"), [("square-grid", "Madboyz"), ("old-world", "Wicked Claws")])
def test_the_command_prints_them(game, last, tmp_path):
    assert main(["print", game, "-o", str(tmp_path / "cards.pdf")]) == 0
    assert last in pdf_text(tmp_path / "cards.pdf")[-1]


@pytest.mark.parametrize(("load", "booklet", "card"), GAMES)
def test_losses_are_crossed_off_and_a_name_is_plain_text(load, booklet, card):
    battle = opening_state(load(), sides([Pick(card=card, name="<b>Gork & Mork</b>")], []))
    (page,) = pages_of(booklet(battle.changing("unit 1", lost=4)))
    assert [crossed for _, crossed in tick_boxes(page)][:6] == [True] * 4 + [False] * 2
    assert "<b>Gork & Mork</b>" in words(page)


@pytest.mark.parametrize(("load", "booklet", "card"), GAMES)
def test_the_longest_names_and_tracks_stay_clean(load, booklet, card):
    deck = load()
    picks = [Pick(card=c.id, name=POLISH, figures=dict.fromkeys(c.figures, 20)) for c in deck.cards.values()]
    pages = pages_of(booklet(opening_state(deck, sides(picks, [card]))))
    assert [fault for page in pages for fault in faults(page)] == []
