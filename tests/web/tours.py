"""Walks by taps through every page that a browser shows, in every game."""

from contextlib import closing, contextmanager
from functools import partial
from importlib import import_module
from random import Random

from flagboss.exchange.files import sample_armies
from flagboss.host.epic import start_battle
from flagboss.host.host import Host
from flagboss.rules.epic.army import Army, Group, new_pick
from flagboss.rules.epic.battle.state import set_up
from flagboss.web.server import Server
from flagboss.web.sharing import Sharing
from tests import by_taps
from tests.host.headless import SeatFinger
from tests.phones import SMALL_PHONE, ChromiumPhone, run_posted
from tests.web.phones import at_first_orders

BOOT, MENU = "Gork's Boot", "Turn and menu"


def sample_battle(host):
    return start_battle(host, set_up(host.content, *sample_armies(host.content)))


def in_turn(turn, phase):
    """The sample armies, played that far."""

    def start(host):
        seat = host.sit(battle := at_first_orders(host))
        finger = SeatFinger(seat)
        while (seat.view.battle.turn, seat.view.battle.phase) != (turn, phase):
            by_taps.play_phase(seat, finger, iter("1"))
            finger.tap("Next")
            by_taps.answer_everything(seat, finger)
        seat.leave()
        return battle

    return start


def titans(host):
    def army(name, *cards):
        return Army(name=name, groups=tuple(Group(picks=(new_pick(host.content, each),)) for each in cards))

    armies = army("Legio", "warlord-titan", "warhound-titan"), army("Hive", "hierophant", "reaver-titan")
    return start_battle(host, set_up(host.content, *armies))


def other_game(name):
    def start(host):
        rules, battle_id = import_module(f"tests.games.{name}_sample").start(host.store, host.dice)
        return host.open(rules.id, battle_id)

    return start


def answering(seat, phone):
    by_taps.answer_everything(seat, phone)


def searching(words):
    def search(seat, phone):
        phone.page.get_by_label("Search", exact=True).fill(words)
        phone.settle()

    return search


def reading(words):
    """Waits for words, and scrolls to them."""

    def read(seat, phone):
        found = phone.page.locator("#main").get_by_text(words)
        phone.until(found.count, words)
        found.first.evaluate("(each) => each.scrollIntoView({ block: 'center' })")

    return read


TOURS = {  # name: (how the battle starts, the seat, {page: the steps from the page before})
    "set-up": (
        sample_battle,
        "both",
        {"first roll": (), "choice": ("Answer 1",), "ready": (answering,), "both armies": ("Both armies",)},
    ),
    "orders": (
        at_first_orders,
        "first",
        {
            "board": ("Give orders", "Advance order"),
            "mob": ("Goff Boyz",),
            "proposal": ("Next",),
            "menu": (MENU,),
            "rules": ("Rules and data sheets", searching("gargant")),
            "reinforcements": ("Back to the battle", "Reinforcements", "Add Goff Clan"),
            "unit's rules": ("Back to the battle", BOOT, "Special rules"),
        },
    ),
    "shooting": (
        in_turn(1, "first-fire"),
        "both",
        {
            "Gargant": (BOOT,),
            "checklist": ("Whole checklist",),
            "train": ("Ironway Oath",),
            "weapon in hand": ("Old Grudge", "Battlecannon"),
            "aiming": (BOOT, "Past shields"),
            "to hit": ("Front, Hull, row 2 column 3",),
            "aim dice": ("Answer 3",),
            "next weapon": (answering,),
            "damage table": ("Put the weapon down", "Front, Right magazine"),
            "by hand": ("Close the table", "Set by hand"),
            "hits by hand": ("Set by hand", "Enter hits"),
        },
    ),
    "troops": (
        in_turn(1, "first-fire"),
        "both",
        {
            "attack": ("Warriors", "Lasguns", "Evil Sunz Boyz", "Answer 3"),
            "foes": (answering, "Goff Boyz", "Fight"),
            "fight": ("Warriors",),
            "score": ("Score",),
            "log": ("Log",),
            "looking back": ("Look back",),
            "mending": ("Back to now", "Mend"),
            "result": ("Cancel the mend", MENU, "End the battle", "Choose Waa", reading("Victory")),
        },
    ),
    "odds": (
        in_turn(1, "first-fire"),
        "second",
        {
            "volley": ("Old Grudge", "Battlecannon", BOOT, reading("Where do I aim?")),
            "best squares": ("Aim to",),
            "losses": ("Warriors", "Lasguns", "Evil Sunz Boyz", reading("Likely losses")),
        },
    ),
    "Titans": (
        titans,
        "both",
        {"Warlord": (answering, "Warlord"), "creature": ("Hierophant", "Enter hits")},
    ),
    "watching": (in_turn(2, "advance-fire"), "spectator", {"battle": ()}),
    "Epic mission": (other_game("epic_scenario"), "both", {"briefing": (MENU, "Up and At")}),
    "Clan Wars": (
        other_game("clan_wars"),
        "both",
        {
            "fighter": ("Warboss",),
            "weapon in hand": ("Shoot",),
            "shot": ("Painboy",),
            "takings": (answering, "Takings"),
            "menu": (MENU,),
        },
    ),
    "square grid": (
        other_game("square_grid"),
        "both",
        {"card": ("Legion",), "assault": ("Assault",), "dice": ("Choose",), "menu": ("Skip", MENU)},
    ),
    "grid mission": (
        other_game("square_grid_scenario"),
        "both",
        {"card": (), "checklist": ("Whole checklist",), "briefing": ("Whole checklist", MENU)},
    ),
    "Old World": (
        other_game("old_world"),
        "both",
        {"card": (), "attack": ("Giant Attacks",), "menu": (MENU,), "glossary": ("Glossary",)},
    ),
    "watching monsters": (other_game("old_world"), "spectator", {"battle": ()}),
    "watching Clan Wars": (other_game("clan_wars"), "spectator", {"battle": ()}),
}


@contextmanager
def tour(name, browser, store, content):
    """A phone, and the names of the tour's pages. Each name is given once the phone shows that page."""
    start, role, pages = TOURS[name]
    store.set_setting("odds", "" if name == "odds" else "off")
    host = Host(store, content, Random(1))
    with closing(Server(Sharing(host, start(host)), "127.0.0.1", 0)) as server:
        if role == "first":
            host.sit(server.sharing.battle, frozenset({1}))
        link = server.link(role, "127.0.0.1")
        phone = ChromiumPhone(browser, partial(run_posted, host), link, SMALL_PHONE)

        def walk():
            for page, steps in pages.items():
                for step in steps:
                    phone.tap(step) if isinstance(step, str) else step(server.sharing.devices[0].seat, phone)
                yield page

        with closing(phone.page):
            phone.wait_for_state("seated")
            yield phone, walk()
        assert phone.errors == []


def resize(phone, size):
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    # The page measures itself in the frame after a change, and again once it has the new pages.
    for _ in range(2):
        phone.run("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        phone.wait_for_state("seated")
