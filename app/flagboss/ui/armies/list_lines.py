"""A typed list in the import preview: each line beside its reading, with the answers to any question."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from flagboss.exchange.report import Answer, Question, Reading
from flagboss.exchange.text.lines import LINE_LENGTH
from flagboss.views.nodes import GAP, Button, Column, Field, Flow, Grow, Node, Panel, Row, Sized, Text

MOST_LINES = 300
"""Of a longer list, only these first lines and those in doubt are shown."""
SHOWN_LENGTH = 300
NUMBER_WIDTH = 26


@dataclass
class ListLines:
    """Holds what the player has changed. `read_again` is given the edits whenever they change."""

    read_again: Callable[[dict[int, str]], None]
    edits: dict[int, str] = field(default_factory=dict)
    """What lines say instead, by their numbers."""
    earlier: list[dict[int, str]] = field(default_factory=list)
    editing: int | None = None
    typed: str = ""

    def change(self, edits: dict[int, str]) -> None:
        self.read_again(edits)
        self.earlier.append(self.edits)
        self.edits, self.editing = edits, None

    def undo(self) -> None:
        if self.earlier:
            self.edits, self.editing = self.earlier.pop(), None
            self.read_again(self.edits)

    def questions(self, readings: tuple[Reading, ...], wide: bool) -> list[Node]:
        """A panel for each line in doubt. When `wide`, the answers stand beside the question."""
        return [self._in_doubt(reading, wide) for reading in readings if reading.questions]

    def whole_list(self, readings: tuple[Reading, ...], wide: bool) -> Node:
        """Each line with its reading: beside it when `wide`, else below it."""
        more = len(readings) - MOST_LINES
        return Column(
            (
                Panel(self._line(reading, wide), fill="panel" if place % 2 == 0 else "ground", pad=3)
                for place, reading in enumerate(readings[:MOST_LINES])
            ),
            more > 0 and Text(f"and {more:,} more lines", "small", "quiet"),
            gap=0,
        )

    def _in_doubt(self, reading: Reading, wide: bool) -> Node:
        question = reading.questions[0]
        cause = Grow(Column(Text(_written(reading), "strong"), _question(question), gap=0), 2)
        answers: Node = Flow(self._answer(reading, answer) for answer in question.answers)
        if self.editing == reading.number:
            answers = self._editor(reading)
        number, pencil = _number(reading), self._pencil(reading)
        if wide:
            return Panel(Row(number, cause, Grow(answers, 4), pencil), edge=_tone(question), pad=GAP)
        below = Row(Sized(Column(), NUMBER_WIDTH), Grow(answers))
        return Panel(Row(number, cause, pencil), below, edge=_tone(question), pad=GAP)

    def _answer(self, reading: Reading, answer: Answer) -> Node:
        return Button(
            answer.label,
            sub=answer.about,
            tall=52,
            name=f"Line {reading.number}: {answer.label}",
            on_tap=lambda: self.change(self.edits | {reading.number: answer.text}),
        )

    def _line(self, reading: Reading, wide: bool) -> Node:
        if self.editing == reading.number and not reading.questions:
            return Row(_number(reading), Grow(self._editor(reading)))
        indent = Sized(Column(), 16 if reading.text[0].isspace() else 4)
        written = Text(_written(reading), tone="ink" if reading.used or reading.questions else "quiet")
        points = "" if reading.points is None else f"{reading.points:,}{reading.source_mark}"
        both = Row(indent, Grow(written), gap=0), _meaning(reading)
        return Row(
            _number(reading),
            map(Grow, both) if wide else Grow(Column(both, gap=0)),
            Sized(Text(points, "strong", align="right"), 56),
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

    def finish_editing(self) -> bool:
        """Reads the line that is being edited. False if none is."""
        if self.editing is None:
            return False
        self.change(self.edits | {self.editing: self.typed if self.typed.strip() else ""})
        return True


def _meaning(reading: Reading) -> Node:
    note_tone = "accent" if reading.used else "quiet"
    return Column(
        (Text(meaning, "strong") for meaning in reading.meanings),
        Text("; ".join(reading.details), "small"),
        (Text(_sentence(note), "small", note_tone) for note in reading.notes),
        (Text("To settle, above", "small", _tone(each), icon="warning") for each in reading.questions[:1]),
        gap=0,
    )


def _number(reading: Reading) -> Node:
    digits = str(reading.number)
    return Sized(Text(digits, "small", "quiet", align="right"), max(NUMBER_WIDTH, 9 * len(digits)))


def _written(reading: Reading) -> str:
    text = " ".join(reading.text.split())
    return text if len(text) <= SHOWN_LENGTH else f"{text[:SHOWN_LENGTH]}…"


def _question(question: Question) -> Node:
    so_far = question.advice.partition(";")[0] if question.assumed else ""
    words = f"{_sentence(question.cause)}. For now {so_far}." if so_far else f"{_sentence(question.cause)}."
    return Text(words, "small", _tone(question))


def _tone(question: Question) -> str:
    return "accent" if question.assumed else "danger"


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
