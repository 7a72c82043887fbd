"""One Boy, Bot, Kart or Mutie: its figures, and all that it can do."""

from collections.abc import Iterator

from flagboss.rules.clan_wars import attacks, blips, upkeep
from flagboss.rules.clan_wars.fight import MARKS, SMOKE, STAND_IN, WILD, Fight, Fighter
from flagboss.rules.clan_wars.profile import SEATS, Weapon, gear_line
from flagboss.rules.clan_wars.skills import skills_of
from flagboss.rules.clan_wars.tribe import item_name
from flagboss.views.battle.taps import does
from flagboss.views.clan_wars.parts import figure_boxes, profile_notes
from flagboss.views.clan_wars.seat_view import Attack, FightView
from flagboss.views.nodes import Button, Column, Flow, Grid, Grow, Node, Row, TapStepper, Text, section


def hits_left(fight: Fight, fighter: Fighter) -> str:
    if fight.riderless(fighter):
        return "–"
    bearer = fight.struck(fighter)
    return f"{max(fight.hits(bearer) - bearer.damage, 0)}/{fight.hits(bearer)}"


def _fate(fighter: Fighter) -> str:
    return {"kart": "Wrecked", "bomm": "Gone"}.get(fighter.group, "Killed")


def conditions(fight: Fight, fighter: Fighter) -> Iterator[str]:
    if fighter.out:
        yield _fate(fighter)
        return
    yield from (label for mark, label in (MARKS | {SMOKE: "Smoke"}).items() if mark in fighter.marks)
    if fighter.carries_skrap:
        yield "Skrap"
    if fighter.aboard:
        yield f"{'Drives' if fighter.seat == 'driva' else 'In'} {fight.fighters[fighter.aboard].short}"
    if fight.riderless(fighter):
        yield "No rider"
    if crew := fight.crew(fighter):
        yield f"{len(crew)} aboard"


def fighter_page(seat: FightView, fighter: Fighter) -> Node:
    fight, who = seat.battle, fighter.id
    about = (fighter.profile.rank if fighter.member.name else "", fight.side_name(fighter.side))
    title = Column(
        Text(fighter.short, "title", lines=1),
        Text(
            " · ".join(filter(None, (*about, *conditions(fight, fighter)))), "small", seat.tone(fighter.side)
        ),
        gap=0,
    )
    bearer = fight.struck(fighter)
    figures = fighter.profile.figures | {
        "Armour": "–" if fight.riderless(fighter) else str(fight.armour(bearer)),
        "Hits": hits_left(fight, fighter),
    }
    marks = (
        Button(
            label,
            on=mark in fighter.marks,
            tone="fire",
            on_tap=does(upkeep.set_mark, who=who, mark=mark, on=mark not in fighter.marks),
        )
        for mark, label in MARKS.items()
    )
    last_legs = not (fighter.out or fight.riderless(fighter)) and bearer.damage + 1 >= fight.killed_by(bearer)
    return Column(
        Row(
            Grow(title),
            TapStepper(
                "Hits", figures["Hits"], lambda by: does(upkeep.change_hits, who=who, hits=-by), False
            ),
            Button(
                icon="skull",
                under=_fate(fighter),
                tone="danger",
                on=fighter.out,
                on_tap=does(upkeep.set_out, who=who, out=not fighter.out),
            ),
        ),
        figure_boxes(figures, fight.base_melee(bearer, attacking=True)),
        Grid(_attacks(seat, fighter), least=280, gap=6),
        Flow(_deeds(seat, fighter), gap=4),
        Flow(marks, gap=4),
        last_legs and Text(f"The next hit ends it.{STAND_IN}", "small", "fire"),
        profile_notes(fighter.profile),
        _extras(fight, fighter),
        section("Aboard", _crew(seat, fighter)),
    )


def _attacks(seat: FightView, fighter: Fighter) -> Iterator[Node]:
    if fighter.group == "bomm":
        return
    weapons = seat.battle.weapons(fighter)
    yield from (_weapon(seat, fighter, each, ranged=True) for each in weapons if each.shoots)
    yield from (_weapon(seat, fighter, each, ranged=False) for each in weapons if each.strikes)
    if not any(each.strikes and not attacks.trouble(seat.battle, fighter, each) for each in weapons):
        bare = Attack(fighter.id, attacks.BARE_HANDS, "Melee", ranged=False)
        yield Button(
            "Melee",
            sub=f"Base melee alone{STAND_IN}",
            icon="swords",
            left=True,
            on=seat.armed == bare,
            name="Fight with base melee",
            on_tap=seat.arm(bare),
        )


def _weapon(seat: FightView, fighter: Fighter, weapon: Weapon, ranged: bool) -> Node:
    fight, gear, attack = seat.battle, weapon.gear, Attack(fighter.id, weapon.slot, weapon.name, ranged)
    why, stikkbom = attacks.trouble(fight, fighter, weapon), gear.group == "stikkbom"
    about = gear_line(
        gear, weapon.dice if ranged else weapon.melee_dice, brief=weapon.strikes and weapon.shoots
    )
    left = f" ×{fight.stikkbomz_left(fighter.side, gear.id)}" if stikkbom and not why else ""
    button = Button(
        weapon.name + left + (f" ({why})" if why else ""),
        sub=" · ".join(filter(None, (weapon.mount, about if ranged else f"Melee{STAND_IN} + {about}"))),
        icon=("missile" if stikkbom else "target") if ranged else "swords",
        tone="accent",
        left=True,
        struck=bool(why),
        on=seat.armed == attack,
        lines=3,
        tall=56,
        name=f"{'Shoot' if ranged else 'Fight with'} {weapon.name}",
        on_tap=seat.arm(attack),
    )
    if not why and seat.armed != attack:
        return button
    switch = does(upkeep.set_weapon, who=fighter.id, slot=weapon.slot, ready=bool(why))
    verb = "Ready" if why else "Lose"
    fix = Button(icon="wrench" if why else "close", under=verb, name=f"{verb} {weapon.name}", on_tap=switch)
    return Row(Grow(button), fix, gap=4, stretch=True)


def _deeds(seat: FightView, fighter: Fighter) -> Iterator[Node]:
    fight, who = seat.battle, fighter.id
    if fighter.side == WILD:
        return
    for name, skill in skills_of(fight, fighter):
        yield Button(name, icon="star", tone="accent", on_tap=does(skill, who=who))
    yield Button("Reveal a blip", icon="eye", on_tap=does(blips.reveal_blip, who=who))
    if blips.picks_up(fighter):
        yield Button("Take Loot", on_tap=does(blips.pick_up, who=who, token="loot"))
        if fighter.carries_skrap:
            yield Button("Stow Skrap", icon="tick", on_tap=does(blips.put_down_skrap, who=who, safe=True))
            yield Button("Drop Skrap", on_tap=does(blips.put_down_skrap, who=who, safe=False))
        else:
            yield Button("Take Skrap", on_tap=does(blips.pick_up, who=who, token="skrap"))
    if fighter.aboard:
        yield Button("Get out", on_tap=does(upkeep.get_out, who=who))
    if fighter.group != "kart" and any(e.group == "kart" and not e.out for e in fight.fighters.values()):
        yield Button("Change seat" if fighter.aboard else "Board", on_tap=does(upkeep.board, who=who))
    for hazard in dict.fromkeys(fight.hazards):
        enter = does(blips.enter_hazard, who=who, hazard=hazard)
        yield Button(
            f"In the {fight.catalogue.hazards[hazard].name}", icon="warning", tone="fire", on_tap=enter
        )


def _extras(fight: Fight, fighter: Fighter) -> Iterator[Node]:
    for item in dict.fromkeys(fighter.member.items):
        if (gear := fight.catalogue.gear[item.gear]).group in ("bitz", "gubbinz"):
            yield Text(f"{item_name(fight.catalogue, item)}: {gear.text}", "small")


def _crew(seat: FightView, kart: Fighter) -> Node | None:
    crew = [Button(e.name, sub=SEATS[e.seat], on_tap=seat.show(e.id)) for e in seat.battle.crew(kart)]
    return Flow(crew, gap=4) if crew else None
