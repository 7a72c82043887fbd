"""The two pages that are not a fighter: the takings with the afta-maf, and the menu."""

from collections.abc import Iterator
from functools import partial

from flagboss.content.clan_wars.catalogue import Purse
from flagboss.rules.clan_wars import upkeep
from flagboss.rules.clan_wars.afta_maf import STEPS, afta_maf
from flagboss.rules.clan_wars.fight import SIDES, STAND_IN, TOKENS
from flagboss.rules.clan_wars.prices import points, total
from flagboss.rules.clan_wars.reminders import reminders
from flagboss.ui.clan_wars import ways
from flagboss.ui.clan_wars.desk import FightDesk
from flagboss.ui.kit import (
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Sized,
    Stepper,
    Text,
    choices,
    section,
)


def takings_page(desk: FightDesk) -> Node:
    fight = desk.battle
    verdict = "A draw" if fight.winner is None else f"{fight.side_name(fight.winner)} won"
    end = Button("End the fight", icon="flag", on_tap=desk.does(afta_maf))
    return Column(
        Row(Grow(Text(f"Afta-maf: {verdict}" if fight.over else "Takings", "title")), not fight.over and end),
        Grid((_side(desk, side) for side in SIDES), least=280, most=2),
    )


def _side(desk: FightDesk, side: int) -> Node:
    fight, tribe = desk.battle, desk.battle.setup.tribes[side]

    def change(token: str, by: int) -> None:
        desk.does(upkeep.change_tokens, side=side, token=token, change=by)()

    counters = (
        Stepper(name, fight.count(side, token), partial(change, token)) for token, name in TOKENS.items()
    )
    clan = fight.catalogue.clans[tribe.clan]
    return Panel(
        Text(tribe.title, "heading", desk.tone(side), lines=1),
        _steps(desk, side)
        if fight.over
        else (
            Text(f"{clan.name}, {points(fight.catalogue, tribe)} points. {clan.text}", "small", "quiet", 1),
            counters,
        ),
        edge=desk.tone(side),
        gap=6,
    )


def _steps(desk: FightDesk, side: int) -> Iterator[Node]:
    fight, tribe, takings = desk.battle, desk.battle.setup.tribes[side], []
    for step in STEPS:
        entry = fight.earned.get((side, step))
        if entry and not entry.what:
            continue
        takings.append(pay := Purse(waagh=entry.waagh, teef=entry.teef) if entry else Purse())
        yield Row(
            Sized(Text(step, "compact", "ink" if entry else "quiet"), 84),
            Grow(Text(entry.what if entry else "to come", "small", "quiet")),
            pay != Purse() and Text(f"+{pay}", "strong", "good"),
        )
    if fight.finished:
        yield Button(
            "Sell, recruit and buy",
            sub=f"Earned {total(takings)}",
            icon="next",
            solid=True,
            tone=desk.tone(side),
            left=True,
            name=f"Spend: {tribe.title}",
            on_tap=partial(ways.spend, desk.shell, tribe),
        )


def menu_page(desk: FightDesk) -> Node:
    fight = desk.battle

    def dice(side: int) -> Node:
        name = fight.side_name(side)
        ways_to_roll = choices(
            {False: "Own dice", True: "App dice"},
            fight.app_dice[side],
            lambda app: desk.does(upkeep.choose_dice, side=side, app=app)(),
            name,
        )
        return Row(Grow(Text(name, "strong", desk.tone(side))), ways_to_roll, gap=4)

    deaths = choices(
        {False: f"Below 0 hits{STAND_IN}", True: "At 0 hits"},
        fight.last_hit_kills,
        lambda kills: desk.does(upkeep.choose_death, last_hit_kills=kills)(),
        "Killed",
    )
    brief = (
        section(
            title,
            (
                Row(Sized(Text(name, "compact"), 110), Grow(Text(words, "small")), top=True)
                for name, words in rows
            ),
        )
        for title, rows in reminders(fight.catalogue).items()
    )
    return Column(
        Flow(
            Button("Print", icon="print", on_tap=partial(ways.print_fight, desk.shell, fight)),
            not fight.over and Button("End the fight", icon="flag", on_tap=desk.does(afta_maf)),
        ),
        map(dice, SIDES),
        Row(Grow(Text("A model is killed", "strong")), deaths, gap=4),
        Text(
            f"{STAND_IN} A stand-in for a rule of Rules Crusade that Clan Wars does not print.",
            "small",
            "quiet",
        ),
        brief,
    )
