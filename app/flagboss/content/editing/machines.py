"""Making a war machine and changing its parts, which lie in several sections at once."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from flagboss.content.editing import ranges, squares
from flagboss.content.editing.draft import Draft, Key
from flagboss.content.editing.entries import BLANK_TABLE, add_entry, free_id
from flagboss.content.load import shipped
from flagboss.content.loading.card_file import Entry
from flagboss.content.loading.overlay import PLAYER
from flagboss.content.loading.retired import BASED_ON, STAND_IN
from flagboss.content.model.datacards import MISS, Datacard, location_of
from flagboss.content.model.figures import Dice
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.memo import memoised

SIDES = {"front": "Front", "left": "Left side", "right": "Right side", "rear": "Rear"}
SHIELD_RULES = {"power": "power-fields", "kustom": "kustom-field", "void": "void-shields"}
NEW_TEMPLATE = (5, 5)
LOCATION_DICE = Dice(2, 10)
TEMPLATES, LOCATION_TABLE, ONE_SAVE = "templates", "location-table", "one-save"
PUBLISHED = ("locations", "views", "wreckage")
"""The figures in which a published Gargant differs from the invented one."""
OTHER_HAND = {"left": "right", "Left": "Right", "LEFT": "RIGHT", "L": "R"}
OTHER_HAND |= {right: left for left, right in OTHER_HAND.items()}


NOT_COPIED = (BASED_ON, "replaces", "option")
"""The figures that tie a datacard to a shipped one."""


def add_machine(draft: Draft, name: str, like: str = "") -> str:
    """Adds a war machine, and returns the id that its datacard, data sheet and army card share."""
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
        datacard = {figure: value for figure, value in model.figures.items() if figure not in NOT_COPIED}
        parts |= {"units": draft.figures("units", model.unit), "datacards": datacard}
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
        singles = (card for card in cards if card.machine_count == 1)
        return next((card.id for card in singles if not card.leads or self._is_made_with(card.id)), "")

    def _is_made_with(self, card_id: str) -> bool:
        return card_id == self.id and self.draft.is_new("cards", card_id)

    @property
    def tables(self) -> list[str]:
        return self.draft.content.tables_reached(*self.draft.content.datacards[self.id].tables)

    @property
    def keys(self) -> list[Key]:
        """All that is reset with it: the tables that it shares are not."""
        tables = [each for each, users in self._users().items() if [card.id for card in users] == [self.id]]
        own = [("datacards", self.id)]
        if not self.figures.get("replaces"):
            own += [("units", self.unit), ("cards", self.card)]
        return own + [("tables", each) for each in tables]

    def sharing(self, table_id: str) -> list[str]:
        """The names of the other machines that use a table."""
        return [card.name for card in self._users().get(table_id, ()) if card.id != self.id]

    def _users(self) -> dict[str, list[Datacard]]:
        return _users_of_tables(self.draft.path, self.draft.content)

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
        """Makes its data sheet, unless borrowed, name the rules for its shields, fires and blast."""
        if self.figures.get("replaces"):
            return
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

    @property
    def locations(self) -> dict[str, Entry]:
        return {each["id"]: each for each in self.parts("locations")}

    def add_location(self, name: str) -> str:
        """Adds a location and returns its id. It mirrors its twin, or else gets a table of its own."""
        if not (name := " ".join(name.split())):
            raise BadInput("Give it a name first.")
        locations = self.locations
        new_id = free_id(name, locations)
        new: Entry = {"id": new_id, "name": name}
        with self.draft.one_step():
            if twin := locations.get(squares.twin(new_id, locations)):
                new = twin | new | {"short": other_hand(twin["short"])}
                if twin.get("beside"):
                    new["beside"] = squares.twin(twin["beside"], [*locations, new_id])
            else:
                part = re.sub(r"^(left|right) ", "", name, flags=re.IGNORECASE)
                table = add_entry(self.draft, "tables", f"{self.figures['name'][:99]} {part[:99].title()}")
                new |= {"short": _short(name), "save": 4, "table": table}
                if "leg" in new_id.split("-"):
                    new["leg"] = True
            self.change(locations=[*locations.values(), new])
        return new_id

    def change_location(
        self, location_id: str, figure: str, value: Any, typing: str = "", twin_too: bool = False
    ) -> None:
        """Sets one figure of a location. With `twin_too`, its twin gets the mirror image of that."""
        locations = self.locations
        changes = {location_id: value}
        if twin_too and (twin := squares.twin(location_id, locations)) != location_id:
            if figure == "beside":
                changes[twin] = squares.twin(value, locations)
            elif figure not in ("name", "short"):
                changes[twin] = value
            elif " " in value.strip() and other_hand(value) != value:
                # Not for one word: the R on the way to "Rocket" names no side.
                changes[twin] = other_hand(value)
        with self.draft.one_step(typing and f"{location_id} {typing}"):
            for each, new in changes.items():
                self.change_part("locations", each, **{figure: new})
            if figure == "table":
                self._drop_if_unused(locations[location_id]["table"])

    def save_together(self, location_ids: Collection[str], save: int) -> None:
        """Gives every square of these locations one save, in every view."""
        with self.draft.one_step():
            for each in location_ids:
                self.change_part("locations", each, save=save, rear_save=None)
            self._change_squares(location_ids, location_of)

    def remove_location(self, location_id: str) -> None:
        """Removes a location, its mount and every mention of it. Its squares become misses."""
        others = self.locations
        gone = others.pop(location_id)
        if not others:
            raise BadInput("A machine that is hit by location needs at least one.")
        kept = [
            each | {"beside": None} if each.get("beside") == location_id else each for each in others.values()
        ]
        with self.draft.one_step():
            self._change_squares([location_id], lambda _: MISS)
            self.change(locations=kept)
            self.remove_part("mounts", location_id)
            if self.figures.get("wreckage") == location_id:
                self.change(wreckage="")
            self._drop_if_unused(gone["table"])

    def _change_squares(self, location_ids: Collection[str], change: Callable[[str], str]) -> None:
        for view in self.parts("views"):
            new = squares.replaced(
                view, lambda each: change(each) if location_of(each) in location_ids else each
            )
            if new != view:
                self.change_part("views", view["id"], rows=new["rows"])

    def _drop_if_unused(self, table_id: str) -> None:
        """Drops the table that came with a new location, if it is still blank and nothing leads to it."""
        draft, card = self.draft, self.figures
        if table_id not in draft.content.tables or not draft.is_new("tables", table_id):
            return
        rows = (row for table in draft.content.tables.values() for row in table.rows)
        used = {effect.table for row in rows for effect in row.effects}
        used |= {each["table"] for each in self.parts("locations")}
        used |= {card.get("fire_table", ""), (card.get("shields") or {}).get("table", "")}
        blank = draft.figures("tables", table_id)["rows"] == BLANK_TABLE["rows"]
        if blank and table_id not in used and not self.sharing(table_id):
            draft.forget("tables", table_id)

    @property
    def is_on_stand_in(self) -> bool:
        """True of a Gargant that was changed before its published card came."""
        return self.figures.get(BASED_ON) == STAND_IN

    def take_published(self) -> None:
        """Swaps its squares and locations for the published ones. The player's other changes stay."""
        published = shipped()["datacards"][self.id]
        places = {each["id"] for each in published["locations"]}
        with self.draft.one_step():
            self.draft.forget("datacards", self.id, BASED_ON, *PUBLISHED)
            if self.is_on_stand_in:
                # A loose file asks for the invented card, so the set has to overrule it.
                self.change(claim=False, based_on="", **{each: published[each] for each in PUBLISHED})
            for mount in self.parts("mounts"):
                if mount["id"] not in places:
                    self.remove_part("mounts", mount["id"])

    def remove_part(self, figure: str, part_id: str) -> None:
        if self.part(figure, part_id):
            kept = [each for each in self.parts(figure) if each["id"] != part_id]
            self.draft.change("datacards", self.id, {figure: kept})

    def offer(self, mount_id: str, weapon: str) -> None:
        """Makes the location a mount, if it is not one yet."""
        offered = (option for mount in self.parts("mounts") for option in mount["options"])
        points = next((each.get("points", 0) for each in offered if each["weapon"] == weapon), 0)
        option = {"weapon": weapon, "points": points, "source": PLAYER}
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

    def change_option(self, mount_id: str, weapon: str, **changes: Any) -> None:
        options = (self.part("mounts", mount_id) or {}).get("options", ())
        changed = [each | changes if each["weapon"] == weapon else each for each in options]
        self.change_part("mounts", mount_id, options=changed)

    def price(self, weapon: str, points: object, typing: str = "") -> None:
        """Sets a weapon's price on every mount that takes it, as a card gives one price."""

        def priced(option: Entry) -> Entry:
            return option | {"points": points, "source": PLAYER} if option["weapon"] == weapon else option

        mounts = [mount | {"options": list(map(priced, mount["options"]))} for mount in self.parts("mounts")]
        self.change(typing, claim=False, mounts=mounts)

    def own_table(self, table_id: str) -> str:
        """A copy for this machine alone, so that changing it leaves the others as they are.

        A row that rolls for each location using the table is pointed at the copy, or it would find none.
        """
        copies: dict[str, str] = {}
        changing = [table_id]
        with self.draft.one_step():
            for each in changing:
                if each == table_id or self.sharing(each):
                    copies[each] = self._copy_table(each)
                    changing += sorted(self._rolling_for_each(each).difference(changing))
            for each in changing:
                own = copies.get(each, each)
                rows = self.draft.figures("tables", own)["rows"]
                if (pointed := [_pointed_at(row, copies) for row in rows]) != rows:
                    self.draft.change("tables", own, {"rows": pointed})
        return copies[table_id]

    def _rolling_for_each(self, table_id: str) -> set[str]:
        """Those of its tables that roll for each location using this one."""
        return {
            each
            for each in self.tables
            for row in self.draft.content.tables[each].rows
            if any(effect.do == "roll-each" and effect.table == table_id for effect in row.effects)
        }

    def _copy_table(self, table_id: str) -> str:
        card, table = self.figures, self.draft.figures("tables", table_id)
        copy = add_entry(self.draft, "tables", f"{card['name'][:99]} {table['name'][:99]}", table)
        locations = self.parts("locations")
        moved = [each | {"table": copy} if each["table"] == table_id else each for each in locations]
        if moved != locations:
            self.change(claim=False, locations=moved)
        if card.get("fire_table") == table_id:
            self.change(fire_table=copy)
        if (card.get("shields") or {}).get("table") == table_id:
            self.change_shields(table=copy)
        return copy


def _pointed_at(row: Entry, copies: dict[str, str]) -> Entry:
    """The row, with its rolls made on the copies of their tables."""
    if "effects" not in row:
        return row
    effects = [
        each | {"table": copies[each["table"]]} if each.get("table") in copies else each
        for each in row["effects"]
    ]
    return row | {"effects": effects}


def other_hand(name: str) -> str:
    """The "Left arm" for "Right arm", and the "L arm" for "R arm"."""
    return re.sub(r"\w+", lambda word: OTHER_HAND.get(word[0], word[0]), name)


def _short(name: str) -> str:
    """What fits in a square: "L arm" for "Left arm"."""
    short = re.sub(r"^(left|right) ", lambda side: f"{side[1][0].upper()} ", name, flags=re.IGNORECASE)
    return short[:7].strip()


@memoised
def _users_of_tables(in_set: Path, content: Content) -> dict[str, list[Datacard]]:
    users: dict[str, list[Datacard]] = {}
    for card in content.datacards.values():
        for table_id in content.tables_reached(*card.tables):
            users.setdefault(table_id, []).append(card)
    return users
