"""The panes of a fight."""

from dataclasses import replace

from flagboss.rules.clan_wars import upkeep
from flagboss.rules.clan_wars.fight import SIDES, TOKENS, WILD, Fight, Fighter
from flagboss.views.battle.pages import GamePages, menu_button, next_button, score_button
from flagboss.views.battle.roster import plain_roster
from flagboss.views.battle.scoreboard import Exhibit, Scoreboard, Standing
from flagboss.views.battle.seat_view import MENU
from flagboss.views.battle.sight import Sight
from flagboss.views.battle.taps import does
from flagboss.views.clan_wars.fighter import conditions, fighter_page, hits_left
from flagboss.views.clan_wars.parts import ICONS
from flagboss.views.clan_wars.seat_view import TAKINGS, FightView
from flagboss.views.clan_wars.takings import menu_page, takings_page
from flagboss.views.clan_wars.tray import idle
from flagboss.views.nodes import Badge, Button, Node, Tile
from flagboss.views.viewport import Viewport


def _view(sight: Sight[Fight]) -> FightView:
    """Opens on the seat's own fighter who last acted."""
    named = (sight.step(number).args.get("who") for number in reversed(range(sight.cursor)))
    own = sight.own(sight.now.fighters)
    return FightView(sight, showing=next((who for who in named if who in own), own[0] if own else TAKINGS))


def _status(seat: FightView) -> list[Button]:
    fight = seat.battle
    duff = " – ".join(str(fight.count(side, "duff")) for side in SIDES)
    about = "Finished" if fight.finished else "Menu, rules"
    loot, takings = "Afta-maf" if fight.over else "Loot and end", seat.show(TAKINGS)
    return [
        menu_button(f"Turn {fight.turn}", about, seat.showing == MENU, seat.show(MENU)),
        next_button(does(upkeep.next_turn).expecting(fight.turn), fight.over),
        score_button(f"{duff} Duff", loot, seat.showing == TAKINGS, takings, "Takings"),
    ]


def _scoreboard(seat: FightView) -> Scoreboard:
    fight = seat.battle
    sides = [
        Standing(
            fight.count(side, "duff"),
            [Exhibit(replace(_tile(seat, each), on=False)) for each in fight.of(side)],
            " · ".join(
                f"{name} {fight.count(side, token)}" for token, name in TOKENS.items() if token != "duff"
            ),
        )
        for side in SIDES
    ]
    return Scoreboard(f"Turn {fight.turn}", "Finished" if fight.finished else "", "Duff", sides)


def _roster(seat: FightView) -> tuple[Node, Node]:
    sides = {side: [_tile(seat, each) for each in seat.battle.of(side)] for side in (*SIDES, WILD)}
    return plain_roster(seat, sides)


def _tile(seat: FightView, fighter: Fighter) -> Tile:
    fight = seat.battle
    target = seat.armed and not fighter.out and fighter.side != fight.fighters[seat.armed.who].side
    tone, bearer = seat.tone(fighter.side), fight.struck(fighter)
    hits = "" if fighter.out or fight.riderless(fighter) else hits_left(fight, fighter)
    icon, colour = ("target", "accent") if target else (ICONS[fighter.group], tone)
    badges: list[Badge] = [(icon, hits, colour, hits and f"Hits {hits}")]
    if states := " · ".join(conditions(fight, fighter)):
        badges.append(("", states, "danger" if fighter.out else "quiet", states))
    return Tile(
        fighter.short,
        tuple(badges),
        tone,
        1 - bearer.damage / fight.killed_by(bearer),
        on=seat.showing == fighter.id,
        struck=fighter.out,
        name=fighter.name,
        on_tap=seat.touch(fighter),
    )


def _main(seat: FightView, viewport: Viewport) -> Node:
    if fighter := seat.fighter:
        return fighter_page(seat, fighter)
    return menu_page(seat) if seat.showing == MENU else takings_page(seat)


def _tray(seat: FightView) -> Node | None:
    """An attack that is being lined up goes before a question, which waits its turn."""
    return idle(seat) if seat.armed or not seat.request else None


PAGES = GamePages(_view, _status, _roster, _main, _tray, lambda seat: (seat.showing, seat.armed), _scoreboard)
