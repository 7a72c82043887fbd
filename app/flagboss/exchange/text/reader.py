"""Goes down a list, and hands each line to the module that reads its kind."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from flagboss.content.model.cards import ArmyCard
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.assembly import Assembly
from flagboss.exchange.names import Names
from flagboss.exchange.report import Imported, Reading
from flagboss.exchange.text import cards, exports, headings, labels, machines
from flagboss.exchange.text.card_line import CardLine, pieces, take_apart
from flagboss.exchange.text.finishing import finish
from flagboss.exchange.text.lines import Line, line_place, numbered_lines, parse_line
from flagboss.exchange.text.prices import without_prices
from flagboss.exchange.text.splitting import BREAK, LONGEST, split_cards
from flagboss.exchange.text.state import LEAVE_OUT, ListState, cause_of
from flagboss.exchange.text.unknown import ask_about_card, ask_card_or_title, may_be_card_or_title

MOST_QUESTIONS = 200
LOOK_AHEAD = 50
"""The lines below a title that are searched for the clan it names."""


def import_text(text: str, content: Content, where: str = "") -> Imported:
    """The army of every line that can be read, with a report that names the others."""
    return import_lines(dict(numbered_lines(text, where)), content, where)


def import_lines(
    written: Mapping[int, str], content: Content, where: str = "", edits: Mapping[int, str] | None = None
) -> Imported:
    """As `import_text`, from lines by their numbers. `edits` says what some are to say instead."""
    state = ListState(Assembly(content), Names(content), exports.export_of("\n".join(written.values())))
    texts = {**written, **(edits or {})}
    reader = _Reader(
        state,
        [
            parse_line(part, line_place(where, number))
            for number, text in texts.items()
            for part in text.split("\n")
        ],
    )
    readings: list[Reading] = []
    questions = 0
    for number, text in texts.items():
        state.reading = Reading(number, line_place(where, number), written[number])
        readings.append(state.reading)
        if not text:
            reader.leave_out(parse_line(written[number], state.reading.where))
        reader.read_numbered_line(text.count("\n") + 1)
        if (questions := questions + len(state.reading.questions)) > MOST_QUESTIONS:
            first = next(each for each in readings if each.questions)
            raise BadInput(
                f"{first.where}: {first.questions[0]}; past the limit of {MOST_QUESTIONS} lines in doubt"
            )
    state.finish_custom()
    if not (state.bought or state.labels or edits or any(each.questions for each in readings)):
        raise BadInput(
            f"{where}: no army cards found; write one a line, such as Goff Clan".removeprefix(": ")
        )
    return finish(state, readings, where)


class _Reader:
    def __init__(self, state: ListState, lines: list[Line]) -> None:
        self.state, self.lines = state, lines
        self.read_so_far = 0
        # "(2) Extra Boyz" is the second card of a numbered list, and otherwise two cards.
        self.numbered = any(line.raw.lstrip().startswith("(1)") for line in lines)

    def read_numbered_line(self, length: int) -> None:
        """Reads the next line of the list, which an edit may have made `length` lines long."""
        lines = self.lines[self.read_so_far : self.read_so_far + length]
        self.read_so_far += length
        parts = [part for line in lines for part in self._split(line)]
        questions = self.state.reading.questions
        for place, line in enumerate(parts):
            asked = len(questions)
            try:
                self._read(line)
            except BadInput as error:
                self.state.ask(cause_of(error, line), LEAVE_OUT)
            # An answer about one part must keep the others.
            before, after = [each.raw for each in parts[:place]], [each.raw for each in parts[place + 1 :]]
            for number, question in enumerate(questions[asked:], asked):
                answers = (
                    replace(each, text="\n".join(filter(None, [*before, each.text, *after])))
                    for each in question.answers
                )
                questions[number] = replace(question, answers=tuple(answers))

    def leave_out(self, line: Line) -> None:
        self.state.note("left out")
        if labels.CARD_LABEL.fullmatch(line.text) or labels.ARMY_LABEL.fullmatch(line.text):
            return
        with suppress(BadInput):
            if cards.lists_models_above(self.state, line, take_apart(line, line.text, self.state.names)):
                return
        self.state.unread = line

    def _split(self, line: Line) -> list[Line]:
        if not self.numbered and (count := re.match(r"\s*\((\d{1,3})\) ?(?=\w)", line.raw)):
            line = parse_line(f"{count[1]} {line.raw[count.end() :]}", line.where)
        # A mistake in the line is met again when it is read.
        with suppress(BadInput):
            if not self._is_about_card_above(line) and (texts := split_cards(self.state, line)) != [line.raw]:
                if len(texts) > 1:
                    self.state.note(f"read as {len(texts)} cards")
                return [parse_line(text, line.where) for text in texts]
        return [line]

    def _is_about_card_above(self, line: Line) -> bool:
        state = self.state
        if labels.CARD_LABEL.fullmatch(line.text) or exports.is_contents(state, line):
            return True
        if not BREAK.search(line.text[:LONGEST]):
            return False
        parsed = take_apart(line, line.text, state.names)
        return machines.continues_machine(state, line, parsed) or cards.lists_models_above(
            state, line, parsed
        )

    def _read(self, line: Line) -> None:
        state = self.state
        if (state.export and exports.read_frame(state, line)) or not re.search(r"\w", line.text):
            return
        if labels.read_army_label(state, line):
            return
        label = labels.CARD_LABEL.fullmatch(line.text)
        contents = exports.is_contents(state, line)
        if state.unread and (label or contents):
            state.note("skipped with the unread line above it")
        elif contents:
            exports.read_contents(state, line)
        elif label:
            labels.read_card_label(state, line, label)
        elif not headings.read_heading(state, line):
            state.finish_custom()
            self._read_card(line)

    def _read_card(self, line: Line) -> None:
        state = self.state
        try:
            if not cards.read_custom(state, line):
                self._read_words(
                    line, take_apart(line, headings.without_heading(state, line.text), state.names)
                )
        except BadInput:
            state.unread = line
            raise

    def _read_words(self, line: Line, parsed: CardLine) -> None:
        state = self.state
        if state.last and not state.export and machines.continues_machine(state, line, parsed):
            if state.unread and len(line.margin) > len(state.unread.margin):
                state.note("skipped with the unread line above it")
                return
            if state.unread:
                state.note(f"given to the {state.last.card.name}, past the unread line above it")
            machines.add_parts(state, line, state.last, pieces(without_prices(line.text)))
        elif cards.lists_models_above(state, line, parsed):
            cards.skip_models(state, line, parsed)
        elif parsed.card and not cards.is_far_fetched(state, parsed):
            below = list(self._below()) if headings.may_be_title(state, parsed) else []
            if not headings.read_card_as_title(state, line, parsed, below):
                cards.add_card(state, line, parsed, parsed.card)
        elif may_be_card_or_title(state, parsed):
            ask_card_or_title(state, line, parsed)
        elif parsed.card or not headings.read_other_words(state, line, parsed):
            ask_about_card(state, line, parsed)

    def _below(self) -> Iterator[ArmyCard]:
        """The cards that the next lines name."""
        for line in islice(self.lines, self.read_so_far, self.read_so_far + LOOK_AHEAD):
            with suppress(BadInput):
                heading = headings.BEFORE_CARD.match(line.text)
                parsed = take_apart(line, line.text[heading.end() if heading else 0 :], self.state.names)
                if parsed.card:
                    yield parsed.card
