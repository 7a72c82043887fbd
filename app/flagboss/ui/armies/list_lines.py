"""A typed list in the import preview: each line beside its reading, with the answers to any question."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from flagboss.exchange.lines import LINE_LENGTH
from flagboss.exchange.report import Answer, Question, Reading
from flagboss.ui.kit import Button, Column, Field, Flow, Grow, Node, Panel, Row, Sized, Text

MOST_LINES = 300
"""Of a longer list, only these first lines and those in doubt are shown."""
SHOWN_LENGTH = 300


@dataclass
class ListLines:
    """Holds what the player has changed. `changed` is called when the list must be read again."""

    changed: Callable[[], None]
    edits: dict[int, str] = field(default_factory=dict)
    """What lines say instead, by their numbers."""
    earlier: list[dict[int, str]] = field(default_factory=list)
    editing: int | None = None
    typed: str = ""

    def change(self, edits: dict[int, str]) -> None:
        self.earlier.append(self.edits)
        self.edits, self.editing = edits, None
        self.changed()

    def undo(self) -> None:
        if self.earlier:
            self.edits, self.editing = self.earlier.pop(), None
            self.changed()

    def questions(self, readings: tuple[Reading, ...]) -> list[Node]:
        """A panel for each line in doubt."""
        return [self._in_doubt(reading) for reading in readings if reading.questions]

    def whole_list(self, readings: tuple[Reading, ...]) -> Node:
        more = len(readings) - MOST_LINES
        return Panel(
            (self._line(reading) for reading in readings[:MOST_LINES]),
            more > 0 and Text(f"and {more:,} more lines", "small", "quiet"),
            gap=0,
        )

    def _in_doubt(self, reading: Reading) -> Node:
        question = reading.questions[0]
        cause = Row(
            _number(reading),
            Grow(Column(Text(_written(reading).strip(), "strong"), _question(question), gap=0)),
            self._pencil(reading),
        )
        if self.editing == reading.number:
            below = self._editor(reading)
        else:
            below = Flow(self._answer(reading, answer) for answer in question.answers)
        return Panel(cause, Row(Sized(Column(), 26), Grow(below)), edge=_tone(question))

    def _answer(self, reading: Reading, answer: Answer) -> Node:
        return Button(
            answer.label,
            sub=answer.about,
            name=f"Line {reading.number}: {answer.label}",
            on_tap=lambda: self.change(self.edits | {reading.number: answer.text}),
        )

    def _line(self, reading: Reading) -> Node:
        if self.editing == reading.number and not reading.questions:
            return Row(_number(reading), Grow(self._editor(reading)))
        meaning = Column(
            reading.meanings and Text(reading.meanings[0], "strong") or None,
            Text("; ".join(reading.meanings[1:]), "small"),
            (Text(_sentence(note), "small", "quiet" if not reading.meanings else "accent") for note in reading.notes),
            (Text("To settle, above", "small", _tone(each), icon="warning") for each in reading.questions[:1]),
            gap=0,
        )
        indent = 14 if reading.text[0].isspace() else 0
        return Row(
            _number(reading),
            Grow(Row(Sized(Column(), indent), Grow(Text(_written(reading).strip(), tone="ink" if reading.meanings or reading.questions else "quiet")), gap=0)),
            Grow(meaning),
            Sized(Text("" if reading.points is None else f"{reading.points:,}", "strong", align="right"), 48),
            self._put_back(reading) if reading.number in self.edits else self._pencil(reading),
        )

    def _pencil(self, reading: Reading) -> Node:
        name = f"Edit line {reading.number}"
        return Button(icon="pencil", name=name, tone="quiet", flat=True, on_tap=partial(self._edit, reading))

    def _put_back(self, reading: Reading) -> Node:
        others = {number: text for number, text in self.edits.items() if number != reading.number}
        name = f"Put line {reading.number} back as it was"
        return Button(icon="undo", name=name, tone="accent", flat=True, on_tap=partial(self.change, others))

    def _edit(self, reading: Reading) -> None:
        self.editing = None if self.editing == reading.number else reading.number
        self.typed = self.edits.get(reading.number) or reading.text

    def _editor(self, reading: Reading) -> Node:
        def type_in(text: str) -> None:
            self.typed = text

        rows = self.typed.count("\n") + 1
        box = Field(self.typed, name=f"Line {reading.number}", on_change=type_in, rows=rows, most=LINE_LENGTH)
        return Row(Grow(box), Button("Read it", icon="tick", on_tap=self.finish_editing))

    def finish_editing(self) -> None:
        if self.editing is not None:
            self.change(self.edits | {self.editing: self.typed if self.typed.strip() else ""})


def _number(reading: Reading) -> Node:
    return Sized(Text(str(reading.number), "small", "quiet", align="right"), max(26, 9 * len(str(reading.number))))


def _written(reading: Reading) -> str:
    return reading.text if len(reading.text) <= SHOWN_LENGTH else f"{reading.text[:SHOWN_LENGTH]}…"


def _question(question: Question) -> Node:
    so_far = question.advice.partition(";")[0] if question.assumed else ""
    words = f"{_sentence(question.cause)}. For now {so_far}." if so_far else f"{_sentence(question.cause)}."
    return Text(words, "small", _tone(question))


def _tone(question: Question) -> str:
    return "accent" if question.assumed else "danger"


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
