"""The routes to an Epic battle's pages, and to the screens that it leads to."""

from PySide6.QtTest import QTest

from tests.by_taps import answer_everything
from tests.web.phones import Phone

BOOT = "Gork's Boot"


class AtTheWindow:
    """Stands in for `tests.web.phones.Table`, with the window as the host."""

    def __init__(self, server):
        self.server, self.sharing = server, server.sharing
        self.settle = lambda: QTest.qWait(10)


def with_phones(finger):
    """The first side's proposes to move on, and another asks for a seat."""
    table = AtTheWindow(finger.shell.current.share.server)
    Phone(table, table.sharing.passes.links["first"]).tap("Next")
    Phone(table, "", "iPad").say(type="ask")


def answering(finger):
    answer_everything(finger.shell.current.seat, finger)


def machines(first, second, *terms):
    return ("New battle", f"Side 1: add {first}", f"Side 2: add {second}", *terms, "Start the battle")


IDLE = ("Resume", "Skip")
SHARING = (*IDLE, "Turn and menu", "Share", "Start sharing")
MENDING = (*IDLE, "Log", "Mend: Gork's Boot takes")
ALLIES = (
    "New battle",
    "Side 1: Waa",
    "Side 1: an ally",
    "Ally 1 of side 1: Karag",
    "Side 2: add Reaver Titan",
)

BATTLE_ROUTES = {
    "battle in mid-roll": ("BattleScreen", ("Resume",)),
    "battle, train": ("BattleScreen", (*IDLE, "Ironway Oath")),
    "battle, aiming": ("BattleScreen", (*IDLE, "Old Grudge", "Battlecannon", BOOT, "Log")),
    "battle, formation": ("BattleScreen", (*IDLE, "Goff Boyz", "Log")),
    "battle, attack": ("BattleScreen", (*IDLE, "Warriors", "Lasguns", "Evil Sunz Boyz", "Answer 3")),
    "battle, machine's attack": ("BattleScreen", (*IDLE, "Ironway Oath", "Battlecannon", "Goff Boyz")),
    "battle, foes": ("BattleScreen", (*IDLE, "Goff Boyz", "Fight")),
    "battle, mob fight": ("BattleScreen", (*IDLE, "Evil Sunz Boyz", "Fight", "Warriors")),
    "battle, damage table": ("BattleScreen", (*IDLE, "Front, Right magazine")),
    "battle, menu": ("BattleScreen", (*IDLE, "Turn and menu")),
    "share": ("ShareScreen", (*IDLE, "Turn and menu", "Share")),
    "sharing": ("ShareScreen", SHARING),
    "reinforcements": (
        "ReinforceScreen",
        (*IDLE, "Turn and menu", "Reinforcements", "Reinforcements: Karag"),
    ),
    "battle, finished": ("BattleScreen", ("Da Old Waa against", "Score")),
    "sharing, with phones": ("ShareScreen", (*SHARING, with_phones)),
    "battle, a proposal": ("BattleScreen", (*SHARING, with_phones, "Back")),
    "battle, orders": (
        "BattleScreen",
        (*ALLIES, "Start the battle", answering, "Next", answering, "Give orders"),
    ),
    "battle, allies": ("BattleScreen", (*ALLIES, "Turn limit: more", "Start the battle", answering, "Score")),
    "battle, Titans": (
        "BattleScreen",
        (*machines("Warlord Titan", "Reaver Titan"), "Warlord", "Volcano Cannon", "Reaver"),
    ),
    "battle, creatures": ("BattleScreen", (*machines("Hierophant", "Banelord Titan"), "Hierophant")),
    "battle, a Titan's table": (
        "BattleScreen",
        (*machines("Hierophant", "Banelord Titan"), "Banelord Titan", "Front, Head"),
    ),
    "battle, a creature by hand": (
        "BattleScreen",
        (*machines("Hierophant", "Banelord Titan"), "Hierophant", "Set by hand"),
    ),
    "battle, NetEpic": (
        "BattleScreen",
        (*machines("Colossus", "Warhound Titan", "Rules: NetEpic"), "Colossus"),
    ),
    "mending": ("BattleScreen", MENDING),
    "mending, preview": ("BattleScreen", (*MENDING, "Strike it out")),
}
