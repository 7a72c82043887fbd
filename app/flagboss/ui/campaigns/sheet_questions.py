"""What an import asks about a spreadsheet's dates and winners."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import partial

from rapidfuzz import fuzz

from flagboss.exchange.results import dates
from flagboss.exchange.results.answers import Layout
from flagboss.exchange.results.tables import Table
from flagboss.exchange.results.winners import Word
from flagboss.rules.core.words import many, same_name
from flagboss.views.nodes import Button, Column, Field, Grid, Grow, Node, Panel, Row, Text

NEAR_NAME = 70
"""How alike, out of 100, a word and a name must be for one to be a slip for the other."""
WORDS_SHOWN = 20


class OrderQuestion:
    """Whether the day or the month comes first."""

    def __init__(self, doubt: dates.AmbiguousDate, done: Callable[[str], object]) -> None:
        self.doubt, self.done = doubt, done

    def body(self) -> Node:
        answers = [
            _day_button(when, f"Every date has its {dates.ORDERS[order]}", partial(self.done, order))
            for order, when in self.doubt.readings.items()
        ]
        return _asking(f"Which day is {self.doubt.text}?", Grid(answers, least=220, most=len(answers)))

    def footer(self) -> None:
        return None


class DateQuestion:
    """Asks for one day for all the battles that have none."""

    def __init__(self, battles: int, today: date, done: Callable[[date], object]) -> None:
        self.battles, self.today, self.done = battles, today, done
        self.typed = ""

    def body(self) -> Node:
        typed = sorted(set(dates.readings(self.typed.strip()).values()))
        offered = dict.fromkeys(typed, "As typed") or {
            self.today: "Today",
            self.today - timedelta(1): "Yesterday",
        }
        return _asking(
            "When was it played?" if self.battles == 1 else "When were they played?",
            Text(
                f"The sheet gives no date for {many(self.battles, 'battle')}.", tone="quiet", align="centre"
            ),
            Field(
                self.typed, name="Date", placeholder="Another day, such as 14 Mar 2026", on_change=self.type
            ),
            Grid(
                (_day_button(when, why, partial(self.done, when)) for when, why in offered.items()),
                least=220,
                most=len(offered),
            ),
        )

    def footer(self) -> None:
        return None

    def type(self, text: str) -> None:
        self.typed = text


class WinnersQuestion:
    """Which side each word under Winner stands for."""

    def __init__(self, table: Table, words: Mapping[str, Word], done: Callable[[Layout], object]) -> None:
        self.table, self.done = table, done
        # If there are more, those that are unknown come first, and the next reading asks about the rest.
        self.words = dict(sorted(words.items(), key=lambda each: bool(each[1].meaning))[:WORDS_SHOWN])
        self.meanings = {said: word.meaning for said, word in self.words.items()}

    def body(self) -> Node:
        return Column(
            Text("Who won?", "title"),
            Text(
                f"Say what each word under “{self.table.title(self.table.columns['Winner'])}” means.",
                tone="quiet",
            ),
            map(self._word, self.words),
            gap=12,
        )

    def footer(self) -> Node:
        left = sum(not meaning for meaning in self.meanings.values())
        return Row(
            Grow(Text(f"{many(left, 'word')} to go", tone="quiet") if left else None),
            Button("Continue", icon="tick", solid=True, enabled=not left, on_tap=self.finish),
        )

    def finish(self) -> None:
        self.done(Layout(columns=self.table.columns, winners=self.table.winners | self.meanings))

    def _word(self, said: str) -> Node:
        word = self.words[said]
        options = {}
        for number, side in zip("12", word.sides, strict=True):
            # A slip for a name must follow that player to the other side, so it is kept as the name.
            near = [name for name in side.names if _is_slip_for(said, name)]
            if near and word.meaning != number:
                options[near[0]] = (f"{near[0]} won", "on either side")
            else:
                options[number] = (f"Player {number} won", f"such as {side.title}")
        options["draw"] = ("A draw", "")
        buttons = (
            Button(
                label,
                sub=sub,
                on=meaning == self.meanings[said],
                lines=1,
                tall=60,
                name=f"{word.text}: {label}",
                on_tap=partial(self.meanings.__setitem__, said, meaning),
            )
            for meaning, (label, sub) in options.items()
        )
        return Panel(
            Row(
                Grow(Text(f"“{word.text}”", "heading", lines=2)),
                Grow(Grid(buttons, least=120, most=len(options), gap=4), 3),
            )
        )


def _is_slip_for(said: str, name: str) -> bool:
    return len(said) > 2 and fuzz.WRatio(said, same_name(name)) >= NEAR_NAME


def _asking(question: str, *rest: Node) -> Node:
    return Panel(Text(question, "title", align="centre"), *rest, pad=28, gap=20)


def _day_button(when: date, why: str, choose: Callable[[], object]) -> Node:
    return Button(f"{when.day} {when:%B %Y}", sub=why, tall=88, on_tap=choose)
