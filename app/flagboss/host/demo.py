"""The demo battle, between the sample armies."""

from flagboss.exchange.files import sample_armies
from flagboss.host.epic import start_battle
from flagboss.host.host import Host
from flagboss.host.seats import OpenBattle
from flagboss.rules.epic.battle.state import set_up
from flagboss.store.armies import list_armies, save_army
from flagboss.store.battles import list_battles


def demo_battle(host: Host) -> OpenBattle:
    """Goes on with the last demo if it is unfinished, or starts one. Its armies join the library."""
    store, last = host.store, host.store.setting("demo")
    for each in list_battles(store):
        if each.id == last and not each.summary["finished"]:
            return host.open(each.game, last)
    armies, known = sample_armies(host.content), {army.id for army in list_armies(store)}
    for army in armies:
        if army.id not in known:
            save_army(store, army)
    battle = start_battle(host, set_up(host.content, *armies))
    store.set_setting("demo", battle.id)
    return battle
