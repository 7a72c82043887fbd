"""Reads tribe text: a few headings, then a line for each Boy, Bot and Kart."""

import re
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from flagboss.content.clan_wars.catalogue import KINDS, Catalogue, Entry, Gear
from flagboss.errors import BadInput
from flagboss.exchange.files import FENCE
from flagboss.exchange.names import LOOKS_LIKE, key, near, nearest
from flagboss.exchange.text.lines import Line, read_lines
from flagboss.files.decoding import decode, read_bytes
from flagboss.paths import bundled
from flagboss.rules.clan_wars import tribe as tribes
from flagboss.rules.clan_wars.prices import priced, purchases
from flagboss.rules.clan_wars.trading import exchange_entry, new_tribe
from flagboss.rules.clan_wars.tribe import FACINGS, MOST_ITEMS, MOST_MEMBERS, ORK, Item, Member, Tribe
from flagboss.rules.core.ids import new_id

E = TypeVar("E", bound=Entry)
SAMPLES = ("da-bone-pikkaz", "da-red-wunz")
FIGHTS, WAAGH, TEEF = "Fights", "Waagh earned", "Teef earned"
TRADED, KEPT, STIKKBOMZ = "Waagh traded", "Waagh for promotion", "Stikkbomz"
HEADINGS = {key(each): each for each in ("Game", "Tribe", "Clan", FIGHTS, WAAGH, TEEF, TRADED, KEPT)} | {
    key("Name"): "Tribe"
}
PRICE = re.compile(
    r"(?i) ?(?:[(\[] ?(?:free|\d++ ?(?:waa+gh!?|teef|toof|pts?|points?|[wt])?[ ,+]*){1,2}[)\]]"
    r"|[-–—=] ?\d+ ?(?:waa+gh!?|teef|toof|pts?|points?)$)"
)
PAID = re.compile(r"(?i) ?[(\[]paid (\d{1,3})[)\]]")
FACING = re.compile(r"(?i) ?[(\[](f|l|r|front|left|right)[)\]]")
Bought = tuple[Item, bool]
"""An item, and whether the text says what was paid for it."""


class _Index(Generic[E]):
    def __init__(self, what: str, entries: Iterable[E]) -> None:
        self.what = what
        self.known = {key(name): entry for entry in entries for name in (entry.name, *entry.aliases)}

    def find(self, line: Line, name: str) -> E:
        if found := self.known.get(key(name)):
            return found
        close = near(
            name, {each: entry.name for entry in self.known.values() for each in (entry.name, *entry.aliases)}
        )
        advice = f"; the nearest is {close[0]}" if close else ""
        raise line.mistake(f"{line.shown(name)} is not {self.what}{advice}")


def read_tribe(data: bytes, catalogue: Catalogue, where: str, encoding: str = "") -> Tribe:
    """Reads tribe text. `where` names the file, or the clipboard, in a `BadInput`."""
    reader = _Reader(catalogue)
    for line in read_lines(FENCE.sub("", decode(data, encoding)), where):
        reader.read(line)
    return reader.tribe(where)


def sample_tribes(catalogue: Catalogue) -> list[Tribe]:
    files = (bundled() / "resources" / "samples" / f"{name}.txt" for name in SAMPLES)
    return [read_tribe(read_bytes(file), catalogue, str(file), "utf-8") for file in files]


class _Reader:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        gear = [each for each in catalogue.gear.values() if each.group != "wild"]
        kinds = [each for each in catalogue.kinds.values() if each.group in KINDS]
        self.ranks = _Index[Entry]("a Boy, Bot or Kart", (*kinds, *catalogue.oddboyz.values()))
        # A Boy's Stikkbomma and a Kart's share a name: the later one in each index wins.
        self.gear = _Index("known gear", sorted(gear, key=lambda each: each.group == "bitz"))
        self.kart_gear = _Index("known gear", sorted(gear, key=lambda each: each.group == "gubbinz"))
        self.headings: dict[str, tuple[Line, str]] = {}
        self.title = ""
        self.members: list[tuple[Member, list[Bought]]] = []
        self.stikkbomz: list[Bought] = []

    def read(self, line: Line) -> None:
        before, colon, after = line.text.partition(":")
        if colon and (heading := HEADINGS.get(key(before))):
            if heading in self.headings:
                raise line.mistake(f"a second '{heading}:' line; a file holds one tribe")
            self.headings[heading] = line, after
        elif "Game" not in self.headings:
            self._title(line)
        elif key(before) in (key(STIKKBOMZ), key("Stikkbombs")):
            if others := self._items(line, after, self.gear):
                raise line.mistake(f"{self.catalogue.gear[others[0][0].gear].name} is not a stikkbom")
        else:
            self._member(line, before, after)

    def _title(self, line: Line) -> None:
        """Above the `Game:` line, one that is nothing like a member may name the tribe."""
        start = line.names(line.count(line.text.partition(":")[0])[0])[0]
        if nearest(start, dict.fromkeys(self.ranks.known, ""))[1] >= LOOKS_LIKE:
            raise line.mistake("tribe text begins with 'Game: Clan Wars'")
        self.title = self.title or line.value(line.text)

    def _member(self, line: Line, before: str, after: str) -> None:
        bare, called = line.names(PRICE.sub("", before))
        bare, count = line.count(bare)
        rank = self.ranks.find(line, bare)
        if len(called) > 1:
            raise line.mistake("more than one name; give each member a line")
        if len(self.members) + (count or 1) > MOST_MEMBERS:
            raise line.mistake(f"past the limit of {MOST_MEMBERS} members a tribe")
        oddboy = rank.id if rank.id in self.catalogue.oddboyz else ""
        member = Member(kind=ORK if oddboy else rank.id, oddboy=oddboy, name="".join(called))
        kart = self.catalogue.kinds[member.kind].group == "kart"
        for _ in range(count or 1):
            self.members.append((member, self._items(line, after, self.kart_gear if kart else self.gear)))

    def _items(self, line: Line, listed: str, index: _Index[Gear]) -> list[Bought]:
        """Stikkbomz go to the tribe's stock, whoever they are listed under."""
        items: list[Bought] = []
        for part in re.split(r"[,;+&]| and ", PRICE.sub("", listed).rstrip(". ")):
            for item, stated in self._item(line, part.strip(), index) if part.strip() else ():
                stock = self.stikkbomz if self.catalogue.gear[item.gear].group == "stikkbom" else items
                stock.append((item, stated))
                if len(stock) > MOST_ITEMS:
                    raise line.mistake(f"past the limit of {MOST_ITEMS} items")
        return items

    def _item(self, line: Line, part: str, index: _Index[Gear]) -> Iterator[Bought]:
        paid, facing = PAID.search(part), FACING.search(part)
        part, count = line.count(FACING.sub("", PAID.sub("", part)).strip())
        name, *held = re.split(r"(?i) (?:with|w/) ?", part, maxsplit=1)
        gear = index.find(line, name)
        if held and not (gear.holds or "kustom" in gear.traits):
            raise line.mistake(f"{gear.name} holds no weapon; put a comma in place of 'with'")
        if facing and not gear.needs_facing:
            raise line.mistake(f"{gear.name} has no facing to choose")
        item = Item(
            gear=gear.id,
            holds=index.find(line, held[0]).id if held else "",
            facing=next(each for each in FACINGS if each[0] == facing[1][0].lower()) if facing else "",
            paid=int(paid[1]) if paid else 0,
        )
        return iter([(item, bool(paid))] * (count or 1))

    def _number(self, heading: str, signed: bool = False) -> int:
        if heading not in self.headings:
            return 0
        line, value = self.headings[heading]
        size = value.strip().lstrip("-−–") if signed else value.strip()
        return line.number(size, heading) * (1 if size == value.strip() else -1)

    def _value(self, heading: str, where: str, example: str) -> tuple[Line, str]:
        if heading not in self.headings:
            raise BadInput(f"{where}: it needs a line such as '{heading}: {example}'")
        return self.headings[heading]

    def tribe(self, where: str) -> Tribe:
        catalogue, fights = self.catalogue, self._number(FIGHTS)
        line, game = self._value("Game", where, "Clan Wars")
        if key(game) != key("Clan Wars"):
            raise line.mistake(f"the game is {line.shown(game)}, not Clan Wars")
        clans = _Index("a clan", catalogue.clans.values())
        line, named = self._value("Clan", where, "Goffs")
        clan = clans.find(line, re.sub(r"(?i)\b(the|clan)\b", "", line.value(named))).id
        line, name = self.headings.get("Tribe", (line, ""))
        tribe = new_tribe(catalogue, clan, line.value(name) or self.title)

        def at_cost(bearer: Member | None, bought: list[Bought]) -> tuple[Item, ...]:
            whole = bearer and bearer.model_copy(update={"items": tuple(item for item, _ in bought)})
            return tuple(i if said and fights else priced(catalogue, clan, whole, i) for i, said in bought)

        members = (m.model_copy(update={"id": new_id(), "items": at_cost(m, got)}) for m, got in self.members)
        owned = {"members": tuple(members), "stikkbomz": at_cost(None, self.stikkbomz)}
        tribe = tribe.model_copy(update={**owned, "earlier_fights": fights})
        ledger = (*tribe.ledger, *self._income(), *purchases(catalogue, tribe))
        return tribe.model_copy(update={"ledger": ledger})

    def _income(self) -> Iterator[tribes.Entry]:
        kept = self._number(KEPT)
        waagh, teef = self._number(WAAGH, signed=True) - kept, self._number(TEEF, signed=True)
        if waagh or teef:
            yield tribes.Entry(what="Brought forward", waagh=waagh, teef=teef)
        if kept:
            yield tribes.Entry(what="Brought forward, for promotion", waagh=kept, promotion=True)
        if traded := self._number(TRADED):
            yield exchange_entry(traded)
