"""Armies for whole battles: the samples, and two that field everything in the content."""

from flagboss.exchange.files import read_army_file
from flagboss.paths import bundled
from flagboss.rules.epic.army import Army, Fit, Group, Pick, new_fit, new_pick, with_more_cars
from flagboss.rules.epic.army.custom import Custom, Gun, Troops, custom_of
from flagboss.rules.epic.army.editing import add_card

GUNS = (
    Gun(name="Cannon", dice="2", to_hit="4+"),
    Gun(name="Rockets", dice="8 barrage pts"),
    Gun(name="Horn"),
)
CUSTOM = (
    Custom(
        name="Warden", build="titan", shields=2, models=(Troops(name="Warden", type="titan", weapons=GUNS),)
    ),
    Custom(
        name="Crawler", build="machine", models=(Troops(name="Crawler", type="super-heavy", weapons=GUNS),)
    ),
    Custom(name="Levy", break_point=2, morale=3, models=(Troops(name="Levy", count=4, weapons=GUNS),)),
)


def customs_in(army):
    return [custom_of(army.own, card_id) for card_id in army.own.cards]


def sample_armies(content):
    folder = bundled() / "resources" / "samples"
    return [
        read_army_file(folder / name, content).army
        for name in ("waa-grimfang.txt", "karag-dun-stronghold.txt")
    ]


def everything(content, race):
    """Every card of the race, a machine for every option of every mount, and custom cards; hardly legal."""
    cards = [card for card in content.cards.values() if card.race == race and card.listed]
    picks = [pick for card in cards if not card.leads for pick in _picks(content, card)]
    leads = [new_pick(content, card.id) for card in cards if card.leads]
    groups = tuple(Group(lead=lead, picks=tuple(picks[n :: len(leads)])) for n, lead in enumerate(leads))
    groups = groups or (Group(picks=tuple(picks)),)
    army = Army(name=f"All the {race.title()}s", limit=1_000_000, groups=groups)
    for custom in CUSTOM:
        army, _ = add_card(content, army, custom)
    return army


def _picks(content, card):
    datacard = content.datacards[card.machines[0]] if card.machines and card.machine_count == 1 else None
    if datacard and datacard.cars:
        yield Pick(card=card.id, machines=(with_more_cars(content, new_fit(content, datacard.id), 6),))
    elif datacard and datacard.mounts:
        for nth in range(max(len(mount.options) for mount in datacard.mounts)):
            weapons = {mount.id: mount.options[nth % len(mount.options)].weapon for mount in datacard.mounts}
            yield Pick(card=card.id, machines=(Fit(datacard=datacard.id, weapons=weapons),))
    else:
        yield new_pick(content, card.id)
