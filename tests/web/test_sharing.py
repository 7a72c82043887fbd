"""Who gets in, and that every tap counts once whatever the network does."""

from base64 import urlsafe_b64decode
from importlib import import_module
from random import Random

import pytest

from flagboss import limits
from flagboss.rules.games import GAMES
from flagboss.web.passes import passes_for
from tests.web.phones import Phone, Table, leaves

BOOT = "Gork's Boot"


def fires(play):
    return next(piece.fires for piece in play.state.pieces.values() if piece.name == BOOT)


def test_each_link_has_its_own_128_bits_and_is_only_for_one_battle(table, store):
    table.phone("first")
    keys = set(table.sharing.passes.links.values())
    assert [len(urlsafe_b64decode(key + "==")) for key in keys] == [16] * 4
    other = passes_for(store, "another battle")
    assert not keys & set(other.links.values()) and not other.devices


@pytest.mark.parametrize("key", ["", "wrong", "é"])
def test_a_device_with_no_link_sees_nothing_until_the_host_seats_it(table, key):
    stranger = Phone(table, key, "<b>Ann</b>\x1b")
    stranger.say(type="tap", session="", n=0, tap="")
    stranger.say(type="resize")
    stranger.say(type="ask")
    assert [each["type"] for each in stranger.heard] == ["outside", "error", "error", "outside"]
    (asker,) = table.sharing.asking
    assert table.sharing.name_of(asker) == "<b>Ann</b>"
    table.sharing.admit(asker, "second")
    assert BOOT in stranger.text and not table.sharing.asking


def test_removing_a_device_retires_its_link_but_keeps_its_partner(table):
    gone, partner = table.phone("first"), table.phone("first")
    table.sharing.remove(table.sharing.devices[0])
    assert gone.heard[-1]["why"] == "removed" and gone.line.closed
    table.restart()
    assert gone.connect()["why"] == "unknown"
    assert partner.connect()["type"] == "pages"


def test_a_device_past_the_limit_is_refused_until_one_is_away(table):
    phones = [table.phone("spectator") for _ in range(limits.DEVICES + 1)]
    assert phones[-1].heard[-1]["why"] == "full"
    table.sharing.lost(phones[0].line)
    assert phones[-1].connect()["type"] == "pages"


def test_a_resent_tap_counts_once(table):
    phone = table.phone("first")
    phone.tap(BOOT)
    message = phone.message_for(phone.find("Start a fire"))
    phone.line.deaf = True
    phone.say(**message)
    phone.connect()
    assert [phone.say(**message)["type"] for _ in range(2)] == ["done", "done"]
    table.restart()
    phone.connect()
    phone.tap(BOOT)
    assert "The host restarted" in phone.say(**message)["message"]
    assert fires(table.play) == 1


def test_a_tap_that_cannot_be_saved_is_not_called_done(table, store):
    phone = table.phone("first")
    phone.tap(BOOT)
    with store.plain_sql() as file:
        file.execute("CREATE TRIGGER full BEFORE UPDATE ON battle BEGIN SELECT RAISE(ABORT, 'full'); END")
    assert phone.say(**phone.message_for(phone.find("Start a fire")))["type"] == "refused"
    assert fires(table.play) == fires(table.replayed()) == 0


def test_one_side_cannot_use_the_others_taps(table):
    orks, squats = table.phone("first"), table.phone("second")
    orks.tap("Give orders: Waa")
    cursor = table.play.cursor
    answer = squats.say(**squats.message_for(orks.find(f"Charge order: {BOOT}")))
    assert "nothing was changed" in answer["message"] and table.play.cursor == cursor


def test_only_what_has_changed_is_sent(table):
    phone = table.phone("first")
    phone.tap(BOOT, "Start a fire")
    pages = phone.heard[-2]
    assert "log" not in pages["panes"] and not pages["drawings"]
    assert {leaf["drawing"] for leaf in leaves(phone.panes) if "drawing" in leaf} <= phone.drawings.keys()


class Rough(Phone):
    """Taps at random over a bad network, and checks each answer against the log."""

    def __init__(self, table, role):
        super().__init__(table, table.sharing.passes.links[role])
        self.sent, self.changed_by = [], set()

    def deliver(self, message):
        play, name = self.table.play, (message["session"], message["n"])
        before = play.last, play.cursor
        answer = self.say(**message)
        if play.last is not before[0] or play.cursor != before[1]:
            assert name not in self.changed_by, "counted twice"
            assert self.line.deaf or answer == {"type": "done", "n": message["n"], "message": ""}
            self.changed_by.add(name)

    def act(self, rng):
        luck = rng.random()
        if luck < 0.1 and self.sent:
            self.deliver(rng.choice(self.sent[-3:]))
        elif luck < 0.15:
            self.line.deaf = True
        elif luck < 0.2 or (self.line.deaf and luck < 0.5):
            if rng.random() < 0.5:
                self.table.sharing.lost(self.line)
                self.panes, self.drawings, self.next = {}, {}, 0
            self.connect()
        else:
            # The tray twice, so that prompts are answered as often as they are opened.
            panes = [self.panes["tray"], *self.panes.values()]
            taps = [found for pane in panes if (found := [each for each in leaves(pane) if "tap" in each])]
            self.sent.append(self.message_for(rng.choice(rng.choice(taps)), text="7"))
            self.deliver(self.sent[-1])


def sample(game):
    def start(host):
        rules, battle_id = import_module(f"tests.games.{game.package}_sample").start(host.store, host.dice)
        return host.open(rules.id, battle_id)

    return start


def interleave(table, rng, taps):
    phones = [Rough(table, role) for role in ("first", "second", "first")]
    for _ in range(taps):
        rng.choice(phones).act(rng)
        if rng.random() < 0.015:
            shown = table.play
            table.restart()
            assert (table.play.done, table.play.requests) == (shown.done, shown.requests)
            for phone in phones:
                phone.connect()
    play, replayed = table.play, table.replayed()
    assert (replayed.steps, replayed.state, replayed.requests) == (play.steps, play.state, play.requests)
    assert all(phone.changed_by for phone in phones)
    for phone in (phone for phone in phones if not phone.line.deaf):
        kept = dict(phone.panes)
        phone.connect()
        assert phone.panes == kept


@pytest.mark.parametrize("seed", range(3))
def test_any_interleaving_ends_equal_to_a_fresh_replay(table, seed):
    interleave(table, Random(seed), 250)


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.rules_name], ids=lambda g: g.name)
def test_every_game_is_played_from_phones(store, content, game):
    interleave(Table(store, content, sample(game)), Random(1), 200)
