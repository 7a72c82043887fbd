"""Seeded taps that keep to the attack and fight pages, between mobs with special rules."""

from random import Random

import pytest

from flagboss.exchange.army_text import read_army_text
from flagboss.host.epic import start_battle
from flagboss.host.host import Host
from flagboss.rules.core.play import Play
from flagboss.rules.epic.battle.state import set_up
from flagboss.views.nodes import Tap, Typing
from flagboss.views.nodes.controls import leaves_in
from flagboss.views.viewport import Viewport

ORKS = "Evil Sunz Clan\nKustom: Big Guns\nMad Mob\nDragster Speedsta\nGoff Clan\nKustom: Super Stikkbomz"
SQUATS = "Warrior Brotherhood\nColossus\nOverlord Armoured Airship\nThudd Gun Battery\nTarantula Battery"
SIZES = (Viewport(1280, 800), Viewport(853, 480))
TAPS = 250


def wanted(seat, panes, rng):
    """The pane to tap in: mostly the one that leads to a clash, or goes on with it."""
    view = seat.view
    if rng.random() < 0.06:
        return [leaf for leaf in leaves_in(panes.header) if leaf.spoken() in ("Undo", "Redo")]
    if view.request:
        return leaves_in(panes.tray)
    if view.showing in ("attack", "fight") and rng.random() < 0.8:
        return leaves_in(panes.main, panes.tray)
    if view.piece and not view.armed and rng.random() < 0.8:
        return [leaf for leaf in leaves_in(panes.main) if getattr(leaf, "left", False)]
    return leaves_in(panes.pinned, panes.roster)


@pytest.mark.parametrize("seed", range(3))
def test_no_tap_fails_and_the_log_always_resumes(store, content, seed):
    host, rng, pages = Host(store, content, Random(seed)), Random(seed), set()
    armies = (read_army_text(text, content) for text in (ORKS, SQUATS))
    seat = host.sit(start_battle(host, set_up(content, *armies)))
    for _ in range(TAPS):
        panes = seat.draw(rng.choice(SIZES))
        taps = [leaf.on_tap for leaf in wanted(seat, panes, rng) if leaf.on_tap and leaf.enabled]
        if taps := [tap for tap in taps if isinstance(tap, Tap) and not isinstance(tap, Typing)]:
            seat.tap(rng.choice(taps))
        pages.add(seat.view.showing)
        if (play := seat.play).request:
            assert (
                Play(play.rules, play.states[0], rng, None, play.steps, play.cursor).request == play.request
            )
    assert {"attack", "fight"} <= pages
