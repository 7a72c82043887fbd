"""One clan or company in the builder: its cards, its problems, and what it puts on the table."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from flagboss.content.model.library import Content
from flagboss.memo import memoised
from flagboss.rules.epic.army import Group, Pick, pick_name, pick_points
from flagboss.rules.epic.army.allowance import Allowance
from flagboss.rules.epic.army.editing import Place
from flagboss.rules.epic.army.muster import Score, Summary
from flagboss.rules.epic.legality import Problem
from flagboss.ui.armies.captions import DOT, pick_caption, price, warnings
from flagboss.ui.armies.draft import Draft
from flagboss.views.nodes import Button, Column, Grow, Node, Panel, Row, Sized, Text


@dataclass(kw_only=True)
class CardRow(Button):
    at: Place


@dataclass
class GroupPanels:
    """A panel or row that has not changed is shown again as it is, already laid out."""

    content: Content
    choose: Callable[[Place], None]
    remove: Callable[[Place], None]
    add_to: Callable[[int], None]

    def __post_init__(self) -> None:
        self._panel, self._card = memoised(self._new_panel), memoised(self._new_card)
        self._table = memoised(lambda number, summary: _table(self.content, summary))

    def nodes(self, draft: Draft, adding_to: int | None, chosen: Place | None) -> Iterator[Node]:
        problems: dict[int | None, list[Problem]] = defaultdict(list)
        for problem in draft.problems:
            problems[problem.group].append(problem)
        for number, group in enumerate(draft.army.groups):
            table = self._table(number, draft.summaries[number])
            here = chosen if chosen and chosen.group == number else None
            yield self._panel(number, table, group, problems[number], number == adding_to, here)

    def _new_panel(
        self,
        number: int,
        table: Node,
        group: Group,
        problems: list[Problem],
        adding: bool,
        chosen: Place | None,
    ) -> Node:
        def row(place: Place, pick: Pick) -> Node:
            own = [each for each in problems if each.card == place.card]
            return self._card(place, pick, own, place == chosen)

        content = self.content
        room = Allowance.of(content, group)
        tone = room.race.colour if room else "danger"
        name = pick_name(content, group.lead) if group.lead else "Unattached"
        total = sum(pick_points(content, pick) for pick in group.cards)
        add = Button(
            "Add cards",
            name=f"Add cards to {name}",
            icon="plus",
            tone=tone,
            on=adding,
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
            Column((row(Place(number, nth), pick) for nth, pick in enumerate(group.cards)), gap=4),
            table,
            edge=tone if adding else "",
        )

    def _new_card(self, place: Place, pick: Pick, problems: list[Problem], on: bool) -> Node:
        content = self.content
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
                    on=on,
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
        return Column(row, warnings(problems), gap=4)


def _slots(room: Allowance) -> str:
    return DOT.join(
        f"{noun.title()} {getattr(room.taken, slot)} of {getattr(room.most, slot)}"
        for slot, noun in room.nouns.items()
    )


def _table(content: Content, summary: Summary) -> Node:
    def row(card: Score) -> Node:
        source, models = content.cards[card.card], card.models
        mark = source.mark("break_point")
        breaks = f"Breaks at {card.break_point}{mark} of {models}" if models > 1 else "When destroyed"
        return Row(
            Grow(Text(card.name, "small", lines=1)),
            Text(breaks, "small", "quiet"),
            Sized(Text(f"{card.vp}{source.mark('vp')} VP", "small", align="right"), 64),
        )

    formations = [f"{name} ({models})" for name, models in summary.formations]
    return Panel(
        formations and Text(f"Formations: {DOT.join(formations)}", "small", "quiet"),
        map(row, summary.scores),
        fill="ground",
        pad=8,
        gap=3,
    )
