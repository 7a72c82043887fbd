"""Making a war machine and changing its parts, which lie in several sections at once."""

import re
from collections.abc import Collection
from itertools import count
from typing import Any

from flagboss.content import ranges, squares
from flagboss.content.datacards import MISS
from flagboss.content.draft import Draft, Key
from flagboss.content.figures import Dice
from flagboss.content.files import Entry
from flagboss.content.library import OWN_FIRE_TABLE
from flagboss.content.overlay import PLAYER
from flagboss.errors import BadInput

SIDES = {"front": "Front", "left": "Left side", "right": "Right side", "rear": "Rear"}
SHIELD_RULES = {"power": "power-fields", "kustom": "kustom-field", "void": "void-shields"}
NEW_TEMPLATE = (5, 5)
LOCATION_DICE = Dice(2, 10)
TEMPLATES, LOCATION_TABLE, ONE_SAVE = "templates", "location-table", "one-save"


def free_id(name: str, taken: Collection[str]) -> str:
    plain = re.sub(r"[\W_]+", "-", re.sub("['’]", "", name.lower()))[:40].strip("-") or "own"
    ids = (f"{plain}-{number}" if number > 1 else plain for number in count(1))
    return next(each for each in ids if each not in taken)


def add_entry(draft: Draft, section: str, name: str, figures: Entry | None = None) -> str:
    """Returns its id."""
    entry_id = free_id(name, {*draft.ids(section), OWN_FIRE_TABLE})
    blank = {"rows": [{"range": "1+", "title": "No effect"}]} if section == "tables" else {}
    draft.change(section, entry_id, blank | (figures or {}) | {"name": name})
    return entry_id


def add_machine(draft: Draft, name: str, like: str = "") -> str:
    """Its datacard, data sheet and army card share one id, which is returned."""
    if not (name := " ".join(name.split())):
        raise BadInput("Give it a name first.")
    new = free_id(name, {*draft.ids("datacards"), *draft.ids("units"), *draft.ids("cards")})
    parts: dict[str, Entry] = {
        "units": {"type": "super-heavy"},
        "cards": {"kind": "special"},
        "datacards": {},
    }
    if like:
        model = MachineDraft(draft, like)
        parts |= {"units": draft.figures("units", model.unit), "datacards": model.figures}
        parts |= {"cards": draft.figures("cards", model.card) | {"aliases": []}} if model.card else {}
    with draft.one_step():
        draft.change("units", new, parts["units"] | {"name": name})
        draft.change("cards", new, parts["cards"] | {"name": name, "machines": [new]})
        draft.change("datacards", new, parts["datacards"] | {"name": name, "unit": new})
    return new


class MachineDraft:
    def __init__(self, draft: Draft, datacard_id: str) -> None:
        self.draft, self.id = draft, datacard_id

    @property
    def figures(self) -> Entry:
        return self.draft.figures("datacards", self.id)

    def parts(self, figure: str) -> list[Entry]:
        """Its locations, views or mounts. Each view names its source, so that writing it claims nothing."""
        parts = list(self.figures.get(figure, ()))
        if figure != "views":
            return parts
        source = self.draft.source_of("datacards", self.id, figure)
        return [{"source": source} | view for view in parts]

    def part(self, figure: str, part_id: str) -> Entry | None:
        return next((each for each in self.parts(figure) if each["id"] == part_id), None)

    @property
    def unit(self) -> str:
        return str(self.figures["unit"])

    @property
    def card(self) -> str:
        """The army card that buys it by itself, if one does."""
        cards = (card for card in self.draft.content.cards.values() if card.machines == (self.id,))
        return next((card.id for card in cards if card.machine_count == 1 and not card.leads), "")

    @property
    def tables(self) -> list[str]:
        return self.draft.content.tables_reached(*self.draft.content.datacards[self.id].tables)

    @property
    def keys(self) -> list[Key]:
        """All that is reset with it: the tables that it shares are not."""
        tables = [each for each in self.tables if not self.sharing(each)]
        own = [("datacards", self.id), ("units", self.unit), ("cards", self.card)]
        return own + [("tables", each) for each in tables]

    def sharing(self, table_id: str) -> list[str]:
        """The names of the other machines that use a table."""
        content = self.draft.content
        others = (card for card in content.datacards.values() if card.id != self.id)
        return [card.name for card in others if table_id in content.tables_reached(*card.tables)]

    def change(self, typing: str = "", claim: bool = True, **figures: Any) -> None:
        self.draft.change("datacards", self.id, figures, typing, claim)

    def change_part(self, figure: str, part_id: str, typing: str = "", **changes: Any) -> None:
        changes |= {"source": PLAYER} if figure == "views" else {}
        parts = [each | changes if each["id"] == part_id else each for each in self.parts(figure)]
        self.draft.change("datacards", self.id, {figure: parts}, typing)

    def rename(self, name: str) -> None:
        keys = [key for key in self.keys if key[0] != "tables" and key[1]]
        with self.draft.one_step(typing=f"name of {self.id}"):
            for key in keys:
                self.draft.change(*key, {"name": name})

    def change_shields(self, typing: str = "", **changes: Any) -> None:
        shields = self.figures.get("shields") or {"number": "1", "source": PLAYER}
        claimed = {"sources": shields.get("sources", {}) | dict.fromkeys(changes, PLAYER)}
        with self.draft.one_step(typing):
            self.change(
                claim=False, shields=shields | changes | claimed if changes.get("kind") != "" else None
            )
            self._match_rules()

    def change_with_rules(self, typing: str = "", **figures: Any) -> None:
        with self.draft.one_step(typing):
            self.change(**figures)
            self._match_rules()

    def _match_rules(self) -> None:
        """Its data sheet names the rules for its shields, fires and blast."""
        card, old = self.figures, self.draft.figures("units", self.unit).get("rules", [])
        wanted = {
            rule: kind == (card.get("shields") or {}).get("kind") for kind, rule in SHIELD_RULES.items()
        }
        wanted |= {"fires": bool(card.get("fire_table")), "reactor": bool(card.get("blast"))}
        rules = [rule for rule in dict.fromkeys([*old, *wanted]) if wanted.get(rule, True)]
        if rules != old:
            self.draft.change("units", self.unit, {"rules": rules})

    @property
    def hit_by(self) -> str:
        views = self.parts("views")
        return ONE_SAVE if not views else LOCATION_TABLE if views[0].get("dice") else TEMPLATES

    def be_hit_by(self, way: str) -> None:
        if way == self.hit_by:
            return
        with self.draft.one_step():
            if way != ONE_SAVE and not self.parts("locations"):
                self.add_location("Hull")
            rear = any(each.get("rear_save") for each in self.parts("locations"))
            names = {"front": "Front and sides", "rear": "Rear"} if rear else {"front": "Any side"}
            names = {TEMPLATES: SIDES, LOCATION_TABLE: names, ONE_SAVE: {}}[way]
            self.change(views=[self._new_view(*side, way) for side in names.items()])
            sheet = (
                {"save": "None", "type": "super-heavy"}
                if way == ONE_SAVE
                else {"save": "Template", "type": "titan"}
            )
            if self.draft.figures("units", self.unit).get("save") != sheet["save"]:
                self.draft.change("units", self.unit, sheet)

    def add_view(self, view_id: str) -> None:
        views = [*self.parts("views"), self._new_view(view_id, SIDES[view_id], self.hit_by)]
        order = {side: place for place, side in enumerate(SIDES)}
        self.change(views=sorted(views, key=lambda view: order.get(view["id"], len(order))))

    def _new_view(self, view_id: str, name: str, way: str) -> Entry:
        if way == TEMPLATES:
            return {"id": view_id, "name": name, "rows": squares.rows_of(squares.blank(*NEW_TEMPLATE))}
        places = [each["id"] for each in self.parts("locations")]
        bands = zip(ranges.spread(LOCATION_DICE, len(places), False), places, strict=True)
        return {"id": view_id, "name": name, "dice": str(LOCATION_DICE), "rows": list(map(" ".join, bands))}

    def add_location(self, name: str) -> str:
        """It takes the save and table of its twin on the other side, or else gets a table of its own."""
        if not (name := " ".join(name.split())):
            raise BadInput("Give it a name first.")
        locations = self.parts("locations")
        known = [each["id"] for each in locations]
        new = {"id": free_id(name, known), "name": name, "short": _short(name)}
        like = self.part("locations", squares.twin(new["id"], known))
        with self.draft.one_step():
            if not like:
                part = re.sub(r"^(left|right) ", "", name, flags=re.IGNORECASE)
                table = add_entry(self.draft, "tables", f"{self.figures['name'][:99]} {part[:99].title()}")
                like = {"save": 4, "table": table} | ({"leg": True} if "leg" in new["id"].split("-") else {})
            self.change(locations=[*locations, like | new])
        return new["id"]

    def remove_location(self, location_id: str) -> None:
        """Its squares become misses, and its mount goes with it."""
        if len(self.parts("locations")) == 1:
            raise BadInput("A machine that is hit by location needs at least one.")
        square = rf"(?<!\S){re.escape(location_id)}(?!\S)"
        views = [
            view | {"rows": [re.sub(square, MISS, row) for row in view["rows"]]}
            for view in self.parts("views")
        ]
        with self.draft.one_step():
            self.change(views=views)
            self.remove_part("locations", location_id)
            self.remove_part("mounts", location_id)

    def remove_part(self, figure: str, part_id: str) -> None:
        if self.part(figure, part_id):
            kept = [each for each in self.parts(figure) if each["id"] != part_id]
            self.draft.change("datacards", self.id, {figure: kept})

    def offer(self, mount_id: str, weapon: str) -> None:
        """Makes the location a mount, if it is not one yet."""
        option = {"weapon": weapon, "points": 0, "source": PLAYER}
        if mount := self.part("mounts", mount_id):
            if all(each["weapon"] != weapon for each in mount["options"]):
                self.change_part("mounts", mount_id, options=[*mount["options"], option])
        elif location := self.part("locations", mount_id):
            mount = {"id": mount_id, "name": location["name"], "arc": "360°", "options": [option]}
            self.change(mounts=[*self.parts("mounts"), mount])

    def withdraw(self, mount_id: str, weapon: str) -> None:
        options = (self.part("mounts", mount_id) or {}).get("options", ())
        if kept := [each for each in options if each["weapon"] != weapon]:
            self.change_part("mounts", mount_id, options=kept)
        else:
            self.remove_part("mounts", mount_id)

    def price(self, weapon: str, points: object, typing: str = "") -> None:
        """On every mount that takes it, as a card gives one price."""

        def priced(option: Entry) -> Entry:
            return option | {"points": points, "source": PLAYER} if option["weapon"] == weapon else option

        mounts = [mount | {"options": list(map(priced, mount["options"]))} for mount in self.parts("mounts")]
        self.change(typing, claim=False, mounts=mounts)

    def own_table(self, table_id: str) -> str:
        """A copy for this machine alone, so that changing it leaves the others as they are."""
        card, table = self.figures, self.draft.figures("tables", table_id)
        with self.draft.one_step():
            copy = add_entry(self.draft, "tables", f"{card['name'][:99]} {table['name'][:99]}", table)
            if any(each["table"] == table_id for each in self.parts("locations")):
                moved = [
                    e | {"table": copy} if e["table"] == table_id else e for e in self.parts("locations")
                ]
                self.change(claim=False, locations=moved)
            if card.get("fire_table") == table_id:
                self.change(fire_table=copy)
            if (card.get("shields") or {}).get("table") == table_id:
                self.change_shields(table=copy)
        return copy


def _short(name: str) -> str:
    """What fits in a square: "L arm" for "Left arm"."""
    return re.sub(r"^(left|right) ", lambda side: f"{side[1][0].upper()} ", name, flags=re.IGNORECASE)[
        :7
    ].strip()
