"""Reads a workbook's sheets of units and kills, and gives each row to its battle."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import zip_longest

from flagboss import limits
from flagboss.exchange.results.cells import TITLE_ROWS, Sheet
from flagboss.exchange.results.columns import likeness
from flagboss.exchange.results.lines import Line, days_of
from flagboss.progress import Progress, counted
from flagboss.rules.campaign.records import SIDES, Detail, Fighter, Kill, Result, SideNumber, day, paper_id
from flagboss.rules.core.words import listed, same_name

BATTLE = ("Date", "Battle", "Game")
"""Game tells apart the battles of one day and title, in the order of their rows."""
UNITS = (*BATTLE, "Unit", "Fought for", "Kind", "War machine", "Models", "Weapons", "State", "Figure", "Id")
KILLS = (
    *BATTLE,
    *("Turn", "Destroyed", "Number", "Titan", "Lost by", "Credit", "Own side", "From unit", "None left"),
)
WEAPONS_APART = "; "
YES = ("yes", "y", "true", "1", "x", "✓", "✔", "ja", "oui", "si", "sí", "wahr")
NO = ("", "no", "n", "false", "0", "-", "nein", "non", "falsch")


def namesakes(results: Sequence[Result]) -> Mapping[tuple[date, str], list[int]]:
    """The places of the battles of each day and title. Under no title are all those of the day."""
    found = defaultdict(list)
    for place, result in enumerate(results):
        for title in {"", same_name(result.title)}:
            found[result.date, title].append(place)
    return found


def lists_units_or_kills(headings: Sequence[str]) -> bool:
    return not {"fought for", "lost by"}.isdisjoint(same_name(each.replace("_", " ")) for each in headings)


def read_details(
    sheets: Sequence[Sheet], results: Sequence[Result], order: str, notes: list[str], progress: Progress
) -> dict[int, Detail]:
    """Reads the sheets of kills and units, by each battle's place among the results."""
    units = [line for sheet in sheets for line in _lines(sheet, UNITS, ("Unit", "Fought for"), notes)]
    kills = [line for sheet in sheets for line in _lines(sheet, KILLS, ("Destroyed", "Lost by"), notes)]
    if not units and not kills:
        return {}
    days, places = days_of(units + kills, order)[0], namesakes(results)
    battles: dict[int, _Battle] = {}

    def battle_of(line: Line) -> _Battle:
        place = _place(line, days[line.text("Date")], places)
        return battles.get(place) or battles.setdefault(place, _Battle(results[place]))

    for line in counted(units, "Reading the units", progress):
        battle_of(line).add_unit(line)
    for line in counted(kills, "Reading the kills", progress):
        battle_of(line).add_kill(line)
    return {
        place: Detail(fighters=tuple(each.fighters), kills=tuple(each.kills))
        for place, each in battles.items()
    }


def _lines(sheet: Sheet, headings: Sequence[str], own: Sequence[str], notes: list[str]) -> Iterator[Line]:
    """A sheet's lines, but only if it has the headings that mark its kind."""
    spelling = {same_name(each): each for each in headings}
    for header, (number, row) in enumerate(sheet.rows[:TITLE_ROWS]):
        named = [spelling.get(same_name(cell.replace("_", " ")), "") for cell in row]
        lacking = [each for each in ("Date", *own) if each not in named]
        # With one missing it is still this kind of sheet, unless it is one of battles.
        if len(lacking) > 1 or (lacking and likeness(row) > 2):
            continue
        top = Line(sheet.where, number, {})
        if lacking:
            raise top.wrong(f"no column is headed {lacking[0]}")
        if twice := next((each for each in headings if named.count(each) > 1), ""):
            raise top.wrong(f"two columns are headed {twice}")
        if unread := [f"'{cell}'" for cell, name in zip(row, named, strict=True) if cell and not name]:
            notes.append(f"Left out {listed(unread)}, beside {own[0]}")
        for below, cells in sheet.rows[header + 1 :]:
            line = Line(sheet.where, below, dict(zip_longest(named, cells, fillvalue="")))
            if cells != row and any(map(line.text, own)):
                if sheet.may_lack_values:
                    line.refuse_uncomputed(headings)
                yield line
            elif cells != row:
                notes.append(f"Left out row {below}, which has nothing under {listed(own)}")
        return


def _place(line: Line, when: date, places: Mapping[tuple[date, str], list[int]]) -> int:
    title = line.text("Battle")
    found = places.get((when, same_name(title)), [])
    game = _count(line, "Game", 0)
    if found and (len(found) == 1 or game) and game <= len(found):
        return found[max(game - 1, 0)]
    which = f" called '{title[:60]}' on {day(when)}" if title else f" on {day(when)}"
    if not found:
        raise line.wrong(f"the file has no battle{which}")
    if game:
        raise line.wrong(f"the file has no game {game} of the battle{which}")
    raise line.wrong(f"the file has {len(found)} battles{which}; say which under Game, counting from 1")


@dataclass
class _Battle:
    result: Result
    fighters: list[Fighter] = field(default_factory=list)
    kills: list[Kill] = field(default_factory=list)
    ids: dict[tuple[int, str], str] = field(default_factory=dict)
    """By side and name."""

    def add_unit(self, line: Line) -> None:
        side, name = self._side(line, "Fought for"), _needed(line, "Unit")
        weapons = filter(None, line.text("Weapons").split(WEAPONS_APART.strip()))
        self._field(
            Fighter(
                id=line.text("Id") or paper_id(self.result.sides[side], name),
                side=side,
                name=name,
                kind=line.name("Kind"),
                machine=_ticked(line, "War machine"),
                fit=tuple(line.name("Weapons", each) for each in weapons),
                models=_count(line, "Models", 1),
                figure=line.name("Figure"),
                state=line.text("State"),
            )
        )

    def add_kill(self, line: Line) -> None:
        side, what, titan = self._side(line, "Lost by"), _needed(line, "Destroyed"), _ticked(line, "Titan")
        killers = side if _ticked(line, "Own side") else SIDES[1 - side]
        # A sheet that names no units still tells of the end of each war machine.
        whole = titan and "From unit" not in line.cells
        kill = Kill(
            side=side,
            what=what,
            count=_count(line, "Number", 1),
            titan=titan,
            victim=self._id(side, what if whole else line.name("From unit"), titan),
            fatal=whole or _ticked(line, "None left"),
            by=self._id(killers, line.name("Credit"), False),
            turn=_count(line, "Turn", 0),
        )
        self.kills.append(kill)

    def _side(self, line: Line, heading: str) -> SideNumber:
        side = line.side(same_name(line.text(heading)), self.result.sides)
        if side is None:
            choice = " or ".join(each.title for each in self.result.sides)
            raise line.wrong(f"{heading} is '{line.text(heading)[:60]}'; write {choice}, or 1 or 2")
        return side

    def _id(self, side: SideNumber, name: str, machine: bool) -> str:
        """A unit that only a kill names joins the battle as one entered on paper does."""
        if name and (side, same_name(name)) not in self.ids:
            unit_id = paper_id(self.result.sides[side], name)
            self._field(Fighter(id=unit_id, side=side, name=name, machine=machine))
        return self.ids.get((side, same_name(name)), "")

    def _field(self, fighter: Fighter) -> None:
        self.fighters.append(fighter)
        self.ids.setdefault((fighter.side, same_name(fighter.name)), fighter.id)


def _needed(line: Line, heading: str) -> str:
    if name := line.name(heading):
        return name
    raise line.wrong(f"{heading} is missing")


def _count(line: Line, heading: str, blank: int) -> int:
    """A cell's whole number. `blank` stands for an empty cell, and is also the least allowed."""
    number = line.number(heading, line.text(heading), 2) if line.text(heading) else blank
    if not blank <= number <= limits.MODELS:
        raise line.wrong(f"{heading} is {number}; it must be from {blank} to {limits.MODELS:,}")
    return number


def _ticked(line: Line, heading: str) -> bool:
    said = line.text(heading).casefold()
    if said not in YES + NO:
        raise line.wrong(f"{heading} is '{line.text(heading)[:60]}'; write Yes or No")
    return said in YES
