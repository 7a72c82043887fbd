"""The two pages that are not a fighter: the takings with the afta-maf, and the menu."""

from collections.abc import Iterator
from functools import partial

from flagboss.content.clan_wars.catalogue import Purse
from flagboss.rules.clan_wars import upkeep
from flagboss.rules.clan_wars.afta_maf import STEPS, afta_maf
from flagboss.rules.clan_wars.fight import SIDES, STAND_IN, TOKENS
from flagboss.rules.clan_wars.prices import points, total
from flagboss.rules.clan_wars.reminders import reminders
from flagboss.views.battle.pages import share_button
from flagboss.views.battle.taps import Go, Place, does
from flagboss.views.clan_wars.seat_view import FightView
from flagboss.views.nodes import (
    Button,
    Column,
    Flow,
    Grid,
    Grow,
    Node,
    Panel,
    Row,
    Sized,
    Tap,
    TapStepper,
    Text,
    section,
    tap_choices,
)


def takings_page(seat: FightView) -> Node:
    fight = seat.battle
    verdict = "A draw" if fight.winner is None else f"{fight.side_name(fight.winner)} won"
    end = Button("End the fight", icon="flag", on_tap=does(afta_maf))
    return Column(
        Row(Grow(Text(f"Afta-maf: {verdict}" if fight.over else "Takings", "title")), not fight.over and end),
        Grid((_side(seat, side) for side in SIDES), least=280, most=2),
    )


def _side(seat: FightView, side: int) -> Node:
    fight, tribe = seat.battle, seat.battle.setup.tribes[side]

    def change(token: str, by: int) -> Tap:
        return does(upkeep.change_tokens, side=side, token=token, change=by)

    counters = (
        TapStepper(name, fight.count(side, token), partial(change, token)) for token, name in TOKENS.items()
    )
    clan = fight.catalogue.clans[tribe.clan]
    return Panel(
        Text(tribe.title, "heading", seat.tone(side), lines=1),
        _steps(seat, side)
        if fight.over
        else (
            Text(f"{clan.name}, {points(fight.catalogue, tribe)} points. {clan.text}", "small", "quiet", 2),
            counters,
        ),
        edge=seat.tone(side),
        gap=6,
    )


def _steps(seat: FightView, side: int) -> Iterator[Node]:
    fight, tribe, takings = seat.battle, seat.battle.setup.tribes[side], []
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
            tone=seat.tone(side),
            left=True,
            name=f"Spend: {tribe.title}",
            on_tap=Go(Place.TRIBE, tribe.id),
        )


def menu_page(seat: FightView) -> Node:
    fight = seat.battle

    def dice(side: int) -> Node:
        name = fight.side_name(side)
        ways_to_roll = tap_choices(
            {False: "Own dice", True: "App dice"},
            fight.app_dice[side],
            lambda app: does(upkeep.choose_dice, side=side, app=app),
            name,
        )
        return Row(Grow(Text(name, "strong", seat.tone(side))), ways_to_roll, gap=4)

    deaths = tap_choices(
        {False: f"Below 0 hits{STAND_IN}", True: "At 0 hits"},
        fight.last_hit_kills,
        lambda kills: does(upkeep.choose_death, last_hit_kills=kills),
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
            share_button(),
            Button("Print", icon="print", on_tap=Go(Place.PRINT)),
            not fight.over and Button("End the fight", icon="flag", on_tap=does(afta_maf)),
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
