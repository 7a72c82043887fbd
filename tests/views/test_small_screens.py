"""What a phone's pages keep, and what they leave out."""

from random import Random

import pytest

from flagboss.host.host import Host
from flagboss.views.battle.sight import SPECTATOR
from flagboss.views.nodes import Button, Stand, Text, taps_in
from flagboss.views.nodes.controls import leaves_in
from flagboss.views.viewport import Viewport
from tests.host.headless import SeatFinger
from tests.web.tours import in_turn, other_game

PHONES = Viewport(360, 700), Viewport(390, 844)


@pytest.fixture
def host(store, content):
    return Host(store, content, Random(1))


def shown(kind, pane):
    return [leaf for leaf in leaves_in(pane) if isinstance(leaf, kind)]


def test_a_fights_cards_have_the_dice_and_rerolls_but_no_stands(host):
    seat = host.sit(in_turn(1, "first-fire")(host))
    SeatFinger(seat).tap("Goff Boyz", "Fight", "Warriors")
    for phone in PHONES:
        cards = seat.draw(phone).main.children[0]
        assert {"Goffs: 2D6+3", "Reroll each 1 or 2 once."} <= {each.text for each in shown(Text, cards)}
        assert not shown(Stand, cards)


def test_a_line_to_shoot_has_its_crosshair_on_the_whole_checklist(host):
    finger = SeatFinger(host.sit(in_turn(1, "first-fire")(host)))
    finger.tap("Whole checklist")
    assert {each.icon for each in finger.controls if getattr(each, "text", "").endswith(": shoot")} == {
        "target"
    }


def test_a_spectator_sees_the_last_roll_and_takes_up_no_weapon_or_fight(host):
    seat = host.sit(battle := in_turn(2, "orders")(host), SPECTATOR)
    finger = SeatFinger(seat)
    finger.tap("Warriors", "Lasguns", "Goff Boyz")
    assert (seat.view.showing, seat.view.armed) == (seat.view.piece.id, None)
    assert "Fight" not in finger.names
    finger.tap("Score")
    assert not [each for each in shown(Text, seat.draw(PHONES[0]).main) if "tap " in each.text.lower()]
    rolls = [each for step in battle.play.steps for each in step.events if hasattr(each, "faces")]
    assert rolls[-1].title in [each.text for each in shown(Text, seat.draw(PHONES[0]).tray)]


@pytest.mark.parametrize("game", ["clan_wars", "old_world", "square_grid_scenario"])
def test_a_spectators_tray_has_nothing_to_tap(host, game):
    tray = host.sit(other_game(game)(host), SPECTATOR).draw(PHONES[0]).tray
    assert not list(taps_in(tray))
    assert [each.text for each in shown(Text, tray)] == ["The last roll is shown here."]


def test_a_missions_tray_has_the_next_task_until_asked_for_all(host):
    seat = host.sit(other_game("square_grid_scenario")(host))
    first, more = sorted(shown(Button, seat.draw(PHONES[0]).tray), key=lambda each: each.under)
    assert (first.text, more.under) == ("Agree the optional rules", "5 more")
    seat.tap(more.on_tap)
    assert len(shown(Button, seat.draw(PHONES[0]).tray)) == 7
