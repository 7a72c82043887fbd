"""Reads army text a line at a time."""

import re
from dataclasses import dataclass, field

from flagboss.content.cards import ArmyCard
from flagboss.content.library import Content
from flagboss.errors import BadInput
from flagboss.exchange import custom_text
from flagboss.exchange.assembly import Assembly, Draft, within_model_limit
from flagboss.exchange.custom_text import CustomDraft
from flagboss.exchange.lines import Line, read_lines, unpriced
from flagboss.exchange.names import LOOKS_LIKE, Names, key
from flagboss.exchange.repair_text import deck_card, repair_line
from flagboss.exchange.report import Imported, Report
from flagboss.rules.epic.army import BATTLECARS, Fit, army_points, bought_as_machine, new_fit
from flagboss.rules.epic.custom import MOST_WEAPONS

UNATTACHED = "Unattached"
NO_MOUNT = "no mount"
NO_TRAIN = "no train"
LABEL = re.compile(
    r"(army(?: name)?|(?:points? )?limit|total(?: points)?|name|card name|[ck]apta?in|with"
    r"|model|weapons?|cars|repair(?: card)?|(?:unused )?kustom)(?: (\d{1,2}))? ?[:=] ?(.*)",
    re.IGNORECASE,
)
BOSS = re.compile(r" ?[(\[]boss(?: gargant)?[)\]]", re.IGNORECASE)
PARTS = re.compile(r"[,;+&]| and ", re.IGNORECASE)


def import_text(text: str, content: Content, where: str = "") -> Imported:
    reader = _Reader(Assembly(content), Names(content))
    for number, line in enumerate(read_lines(text, where)):
        reader.read(line, first=not number)
    if not reader.headed and not reader.last:
        raise BadInput(
            f"{where}: no army cards found; write one a line, such as Goff Clan".removeprefix(": ")
        )
    reader.finish_custom()
    army = reader.army.finished(reader.name, reader.limit, where)
    army = army.model_copy(update={"unplaced_repairs": tuple(reader.unplaced_repairs)})
    notes = reader.army.notes
    if reader.total is not None and reader.total != (points := army_points(content, army)):
        notes.append(f"The list gives its total as {reader.total:,} points; our cards make it {points:,}.")
    return Imported(army, Report(notes=tuple(notes), stated_points=reader.total))


@dataclass
class _Head:
    """A card's line, taken apart."""

    what: str
    names: list[str]
    count: int | None
    boss: bool
    parts: str


@dataclass
class _Reader:
    army: Assembly
    names: Names
    name: str = ""
    limit: int | None = None
    total: int | None = None
    headed: bool = False
    labels: set[str] = field(default_factory=set)
    unplaced_repairs: list[str] = field(default_factory=list)
    last: Draft | None = None
    custom: CustomDraft | None = None
    mob: Draft | None = None
    """The Big Mob that the next Gargants fill."""

    @property
    def content(self) -> Content:
        return self.army.content

    def read(self, line: Line, first: bool) -> None:
        if found := LABEL.fullmatch(line.text):
            label = found[1].lower()
            if not self.read_heading(line, label, found[3]):
                self.read_detail(line, label, int(found[2] or 1), found[3])
        elif line.text.lower() == "boss":
            self.change_machine(line, boss=True)
        elif line.text.lower().rstrip(":") == UNATTACHED.lower():
            self.mob = None
            self.army.start_unattached()
        else:
            self.read_card(line, first)

    def read_heading(self, line: Line, label: str, value: str) -> bool:
        if label.startswith("total"):
            self.total = line.number(value, "the total")
            return True
        if label == "unused kustom":
            self.unplaced_repairs.append(deck_card(self.content, line, value).id)
            return True
        heading = "Limit" if label.endswith("limit") else "Army"
        if heading == "Army" and not label.startswith("army") and (label != "name" or self.last):
            return False
        if heading in self.labels:
            raise line.mistake(f"a second {heading}: line; a file holds one army")
        self.labels.add(heading)
        self.headed = True
        if heading == "Limit":
            self.limit = None if value.lower() in ("", "none") else line.number(value, "the limit")
            return True
        if self.name:
            self.army.notes.append(f"The first line, '{self.name}', was taken for a title and left out.")
        self.name = line.value(unpriced(value))
        return True

    def read_detail(self, line: Line, label: str, number: int, value: str) -> None:
        """A line that says more about the card above it."""
        if not (draft := self.last):
            raise line.mistake(f"{line.shown(line.text)} needs a card above it")
        if self.custom and label.startswith(("model", "weapon")):
            (self.custom.add_model if label == "model" else self.custom.add_weapon)(line, value)
        elif label == "model":
            raise line.mistake("a Model: line belongs under a custom formation")
        elif label.startswith(("repair", "kustom")):
            draft.repairs.append(repair_line(self.content, line, draft, label, number, value))
        elif label == "with":
            self.read_with(line, draft, value)
        elif label.startswith(("weapon", "cars")):
            self.add_parts(line, draft, value)
        elif label == "card name" or (label == "name" and not draft.machines):
            draft.name = line.value(value)
        else:
            self.change_machine(line, **{"name" if label == "name" else "kaptin": line.value(value)})

    def read_with(self, line: Line, draft: Draft, value: str) -> None:
        if not draft.card.machines or bought_as_machine(draft.card):
            raise line.mistake("a With: line belongs under a Big Mob, or a company that has a war machine")
        self.mob = None
        if not draft.machines_listed:
            draft.machines, draft.machines_listed = [], True
        if value.lower() != "none":
            self.add_machines(line, draft, self.take_apart(line, value))

    def change_machine(self, line: Line, **changes: object) -> None:
        if not self.last or not self.last.machines:
            raise line.mistake(f"{line.shown(line.text)} needs a war machine above it")
        self.last.machines[-1] = self.last.machines[-1].model_copy(update=changes)

    def take_apart(self, line: Line, text: str) -> _Head:
        head, _, parts = text.partition(":")
        what, names = line.names(BOSS.sub("", head))
        what, count = line.count(unpriced(what.rstrip(",;.")))
        # "2 Extra Boyz" is two cards, but "3 Battlewagons" may be one.
        if (
            not count
            and (bare := re.fullmatch(r"(\d+) (.+)", what))
            and self.names.card(bare[2], in_full=True)
        ):
            what, count = bare[2], line.how_many(bare[1])
        return _Head(unpriced(what), names, count, bool(BOSS.search(text)), BOSS.sub("", parts).strip())

    def read_card(self, line: Line, first: bool) -> None:
        self.finish_custom()
        head = self.take_apart(line, line.text)
        if (custom := custom_text.HEAD.fullmatch(head.what)) and head.names:
            self.custom = CustomDraft(line, custom[1], head.names.pop(0), head.parts)
            self.last, self.mob = (
                self.army.add_unfinished(self.custom.figures, head.count or 1, line.where),
                None,
            )
            self.name_it(line, self.last, head)
        elif self.continues_machine(line, head):
            assert self.last
            self.add_parts(line, self.last, line.text)
        elif card := self.names.card(head.what):
            self.add_card(line, card, head)
        else:
            self.read_unknown(line, head, first)

    def finish_custom(self) -> None:
        if self.custom and self.last:
            self.army.finish_custom(self.last, self.custom.finished())
        self.custom = None

    def continues_machine(self, line: Line, head: _Head) -> bool:
        """Forum lists often give each weapon or car a line of its own."""
        if not self.last or not self.last.machines or head.names or head.parts:
            return False
        first = line.count(unpriced(PARTS.split(line.text)[0]))[0].partition("(")[0]
        if not (datacard := self.content.datacards.get(self.last.machines[-1].datacard)):
            return False
        # "Berserkers" under a train whose cars are already listed is the detachment.
        card = self.last.parts_on_its_line and self.names.card(head.what)
        return bool(self.names.part(datacard, first)) and not card

    def read_unknown(self, line: Line, head: _Head, first: bool) -> None:
        nearest, likeness = self.names.nearest_card(head.what)
        if first and likeness < LOOKS_LIKE and not head.count:
            self.name = line.value(unpriced(line.text))
        elif (bare := re.fullmatch(r"(\d+) (.+)", head.what)) and (card := self.names.card(bare[2])):
            raise line.mistake(
                f"{line.shown(head.what)} may count models or cards; write 1x {card.name} for one card"
            )
        elif re.search('["“”]', head.what):
            raise line.mistake(f"{line.shown(line.text)} opens a quote and never closes it")
        else:
            raise line.mistake(
                f"no card is called {line.shown(head.what or line.text)}; the nearest is {nearest}"
            )

    def add_card(self, line: Line, card: ArmyCard, head: _Head) -> None:
        if self.mob and bought_as_machine(card) and card.machines[0] in self.mob.card.machines:
            joining = min(head.count or 1, self.mob.card.machine_count - len(self.mob.machines))
            left, head.count = (head.count or 1) - joining, joining
            if joining:
                self.add_machines(line, self.mob, head)
            if not left:
                return
            head.count = left
        self.mob = None
        draft = self.last = self.army.add(card, head.count or 1, line.where)
        self.name_it(line, draft, head)
        if card.machine_count > 1:
            self.mob, draft.machines, draft.machines_listed = draft, [], True
            for part in filter(None, map(str.strip, PARTS.split(unpriced(head.parts)))):
                self.add_machines(line, draft, self.take_apart(line, part))
        elif card.id == BATTLECARS:
            self.read_battlecars(line, draft, head.parts)
        elif unpriced(head.parts):
            draft.parts_on_its_line = True
            self.add_parts(line, draft, head.parts)

    def name_it(self, line: Line, draft: Draft, head: _Head) -> None:
        if len(head.names) > 1:
            raise line.mistake('two names on one card; write a quote inside a name as \\"')
        name = head.names[0] if head.names else ""
        if bought_as_machine(draft.card):
            self.change_machine(line, name=name, boss=head.boss)
        else:
            draft.name = name

    def read_battlecars(self, line: Line, draft: Draft, parts: str) -> None:
        draft.stray = parts.lower() == NO_TRAIN
        if not draft.stray:
            train = next(each for each in self.content.datacards.values() if each.cars)
            draft.cars = [car for car, _ in self.listed(line, new_fit(self.content, train.id), parts)]

    def add_machines(self, line: Line, draft: Draft, head: _Head) -> None:
        card = self.names.card(head.what)
        if not card or not bought_as_machine(card):
            usual = " or ".join(self.content.datacards[each].name for each in draft.card.machines)
            raise line.mistake(f"{line.shown(head.what)} is not a war machine; expected {usual}")
        for _ in range(head.count or 1):
            fit = new_fit(self.content, card.machines[0])
            draft.machines.append(fit.model_copy(update={"name": " ".join(head.names), "boss": head.boss}))
            draft.parts, draft.parts_on_its_line = None, bool(head.parts)
            self.army.count_models(1, line.where)
            if unpriced(head.parts):
                self.add_parts(line, draft, head.parts)

    def add_parts(self, line: Line, draft: Draft, text: str) -> None:
        if not draft.machines or self.custom:
            raise line.mistake(
                f"{draft.card.name} has no weapons or cars to list, but {line.shown(text)} follows"
            )
        draft.parts = [*(draft.parts or ()), *self.listed(line, draft.machines[-1], text)]
        self.check_length(line, draft.machines[-1], len(draft.parts))
        self.army.refit(draft, draft.parts)

    def listed(self, line: Line, fit: Fit, text: str) -> list[tuple[str, str | None]]:
        """Weapons or cars, each with the mount asked for: "" for any, None for none."""
        datacard = self.content.datacards[fit.datacard]
        mounts: dict[str, str | None] = {key(mount.name): mount.id for mount in datacard.mounts}
        mounts |= {"": "", key(NO_MOUNT): None}
        parts: list[tuple[str, str | None]] = []
        for written in filter(str.strip, PARTS.split(unpriced(text))):
            name, count = line.count(unpriced(written).rstrip("."))
            if bare := re.fullmatch(r"(\d+) (.+)", name):
                name, count = bare[2], line.how_many(bare[1])
            name, _, mount = name.partition("(")
            if name.lower() in ("", "none"):
                continue
            if not (part := self.names.part(datacard, name)):
                noun, nearest = "car" if datacard.cars else "weapon", self.names.nearest_part(datacard, name)
                raise line.mistake(f"no {noun} is called {line.shown(name)}; the nearest is {nearest}")
            if key(mount) not in mounts:
                raise line.mistake(f"a {datacard.name} has no mount called {line.shown(mount.rstrip(')'))}")
            parts += [(part, mounts[key(mount)])] * (count or 1)
            self.check_length(line, fit, len(parts))
        return parts

    def check_length(self, line: Line, fit: Fit, parts: int) -> None:
        within_model_limit(parts, line.where)
        if parts > MOST_WEAPONS and not self.content.datacards[fit.datacard].cars:
            raise line.mistake(f"past the limit of {MOST_WEAPONS} weapons a machine")
