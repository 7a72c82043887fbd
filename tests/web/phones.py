"""Phones with no browser or socket: each keeps what it is sent, and sends messages as the page does."""

import json
from contextlib import closing
from random import Random

from flagboss.host.demo import demo_battle
from flagboss.host.host import Host
from flagboss.store.database import Store
from flagboss.web.sharing import Sharing
from flagboss.web.wire import read_message
from tests import by_taps
from tests.host.headless import SeatFinger


def at_first_orders(host):
    """The demo, in the orders phase of turn 1."""
    seat = host.sit(demo_battle(host))
    by_taps.set_up(seat, SeatFinger(seat))
    seat.leave()
    return seat.battle


def leaves(node):
    if isinstance(node, dict) and "spoken" in node:
        yield node
    elif isinstance(node, dict | list):
        for each in node.values() if isinstance(node, dict) else node:
            yield from leaves(each)


class Table:
    """A host that is sharing a battle."""

    def __init__(self, store, content, start=at_first_orders):
        self.host = Host(store, content, Random(1))
        store.set_setting("odds", "off")
        self.sharing = Sharing(self.host, start(self.host))

    @property
    def play(self):
        return self.sharing.battle.play

    def phone(self, role="", name="Phone"):
        return Phone(self, self.sharing.passes.links.get(role, ""), name)

    def settle(self):
        while not self.host.posted.empty():
            self.host.posted.get()()

    def restart(self):
        """As after a kill: nothing is closed, and nobody is told."""
        battle, self.host = self.sharing.battle, Host(self.host.store, None, self.host.dice)
        self.sharing = Sharing(self.host, self.host.open(battle.play.rules.id, battle.id))

    def replayed(self):
        battle = self.sharing.battle
        with closing(Store(self.host.store.folder)) as store:
            return Host(store, None, Random()).open(battle.play.rules.id, battle.id).play


class Page:
    """What a browser's page keeps."""

    def __init__(self):
        self.device, self.session, self.next = "", "", 0
        self.panes, self.drawings, self.heard = {}, {}, []

    def take(self, message):
        self.heard.append(message)
        if message["type"] == "welcome":
            self.device, self.session = message["device"], message["session"]
            self.next = max(self.next, message["next"])
        elif message["type"] == "pages":
            self.panes |= message["panes"]
            self.drawings |= message["drawings"]

    @property
    def controls(self):
        return [leaf for leaf in leaves(self.panes) if "tap" in leaf]

    @property
    def names(self):
        return [leaf["spoken"] for leaf in self.controls]

    @property
    def text(self):
        return "\n".join(f"{leaf['spoken']} {leaf.get('sub', '')}" for leaf in leaves(self.panes))

    def find(self, name):
        found = [each for each in self.controls if each["spoken"].startswith(name)]
        assert found, f"no '{name}' among {self.names}"
        return next((each for each in found if each["spoken"] == name), found[0])

    def message_for(self, control, **more):
        self.next += 1
        return {"type": "tap", "session": self.session, "n": self.next - 1, "tap": control["tap"], **more}


class Line:
    """One connection. While it is `deaf`, what the host sends is lost."""

    def __init__(self, page):
        self.page, self.deaf, self.closed = page, False, False

    def send(self, message):
        if not self.deaf:
            self.page.take(json.loads(json.dumps(message)))

    def close(self):
        self.closed = True


class Phone(Page):
    def __init__(self, table, key, name="Phone"):
        super().__init__()
        self.table, self.key, self.name = table, key, name
        self.connect()

    def connect(self):
        self.line = Line(self)
        return self.say(type="hello", key=self.key, device=self.device, name=self.name)

    def say(self, **message):
        """Returns the last thing heard."""
        self.table.sharing.hear(self.line, read_message(json.dumps(message)))
        self.table.settle()
        return self.heard[-1]

    def tap(self, *names):
        for name in names:
            answer = self.say(**self.message_for(self.find(name)))
            assert answer["type"] == "done", answer
