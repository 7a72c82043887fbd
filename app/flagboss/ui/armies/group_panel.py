"""One clan or company in the builder: its cards, its problems, and what it puts on the table."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from flagboss.content.model.library import Content
from flagboss.rules.epic.army import Group, pick_name, pick_points
from flagboss.rules.epic.army.allowance import Allowance
from flagboss.rules.epic.army.editing import Place
from flagboss.rules.epic.army.muster import ScoreCard, group_id
from flagboss.rules.epic.legality import Problem
from flagboss.ui.armies.captions import DOT, pick_caption, price, warnings
from flagboss.ui.armies.draft import Draft
from flagboss.views.nodes import Button, Column, Grow, Node, Panel, Row, Sized, Text


@dataclass(kw_only=True)
class CardRow(Button):
    at: Place


@dataclass
class GroupPanels:
    draft: Draft
    adding_to: int | None
    chosen: Place | None
    choose: Callable[[Place], None]
    remove: Callable[[Place], None]
    add_to: Callable[[int], None]

    def __iter__(self) -> Iterator[Node]:
        force = self.draft.force
        homes = {spec.id: spec.group for spec in (*force.formations, *force.machines)}
        scored: dict[str, list[ScoreCard]] = defaultdict(list)
        formations: dict[str, list[str]] = defaultdict(list)
        problems: dict[int | None, list[Problem]] = defaultdict(list)
        for card in force.cards:
            scored[homes[card.members[0][0]]].append(card)
        for spec in force.formations:
            formations[spec.group].append(f"{spec.name} ({len(spec.models)})")
        for problem in self.draft.problems:
            problems[problem.group].append(problem)
        for number, group in enumerate(self.draft.army.groups):
            home = group_id(0, number)
            yield self._panel(
                number, group, problems[number], _table(self.draft.content, formations[home], scored[home])
            )

    def _panel(self, number: int, group: Group, problems: list[Problem], table: Node) -> Node:
        content = self.draft.content
        room = Allowance.of(content, group)
        tone = room.race.colour if room else "danger"
        name = pick_name(content, group.lead) if group.lead else "Unattached"
        total = sum(pick_points(content, pick) for pick in group.cards)
        add = Button(
            "Add cards",
            name=f"Add cards to {name}",
            icon="plus",
            tone=tone,
            on=number == self.adding_to,
            on_tap=partial(self.add_to, number),
        )
        return Panel(
            Row(
                Grow(
                    Column(
                        Text(name, "heading", tone, 2),
                        Text(_slots(room) if room else "", "small", "quiet"),
                        gap=0,
                    )
                ),
                Text(f"{total:,}", "heading"),
                add if room else None,
                gap=12,
            ),
            warnings(each for each in problems if each.card is None),
            Column(
                (self._card(Place(number, place), group, problems) for place in range(len(group.cards))),
                gap=4,
            ),
            table,
            edge=tone if number == self.adding_to else "",
        )

    def _card(self, place: Place, group: Group, problems: list[Problem]) -> Node:
        content, pick = self.draft.content, group.cards[place.card]
        card, name = content.cards[pick.card], pick_name(content, pick)
        icon = "flag" if card.leads else "army" if card.kind == "support" else "star"
        row = Row(
            Grow(
                CardRow(
                    name,
                    at=place,
                    sub=pick_caption(content, pick),
                    tail=price(card, pick_points(content, pick)),
                    icon=icon,
                    tone=content.race(card.race).colour,
                    on=place == self.chosen,
                    on_tap=partial(self.choose, place),
                )
            ),
            Button(
                icon="bin",
                name=f"Take out {name}",
                flat=True,
                tone="quiet",
                on_tap=partial(self.remove, place),
            ),
            gap=2,
        )
        return Column(row, warnings(each for each in problems if each.card == place.card), gap=4)


def _slots(room: Allowance) -> str:
    return DOT.join(
        f"{noun.title()} {getattr(room.taken, slot)} of {getattr(room.most, slot)}"
        for slot, noun in room.nouns.items()
    )


def _table(content: Content, formations: list[str], cards: list[ScoreCard]) -> Node:
    def row(card: ScoreCard) -> Node:
        source, models = content.cards[card.card], len(card.members)
        mark = source.mark("break_point")
        breaks = f"Breaks at {card.break_point}{mark} of {models}" if models > 1 else "When destroyed"
        return Row(
            Grow(Text(card.name, "small", lines=1)),
            Text(breaks, "small", "quiet"),
            Sized(Text(f"{card.vp}{source.mark('vp')} VP", "small", align="right"), 64),
        )

    return Panel(
        formations and Text(f"Formations: {DOT.join(formations)}", "small", "quiet"),
        map(row, cards),
        fill="ground",
        pad=8,
        gap=3,
    )
