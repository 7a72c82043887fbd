"""Mending the past: an old entry's answers to change, and a preview of what follows from the change."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from flagboss.rules.core.events import Rolled, Said
from flagboss.rules.core.mending import APP_ROLLS, Change, Fate, GoBack, NewAnswer, Preview, StrikeOut
from flagboss.rules.core.questions import Answered
from flagboss.rules.core.requests import Answer, Pool, Request, TableRoll, Throw
from flagboss.rules.core.runs import SKIP
from flagboss.rules.core.steps import Step
from flagboss.views.battle.seat_view import AnySeat, Mending
from flagboss.views.battle.taps import Mend, look
from flagboss.views.nodes import Button, Column, Flow, Grow, Node, Panel, Row, Tap, Text, section

MOST_ANSWERS = 36
"""Of more than this, those nearest to the present answer are offered."""
MOST_LINES = 8
HEADINGS = {
    Fate.DROPPED: ("Dropped", "close", "danger"),
    Fate.CHANGED: ("Changed", "pencil", "accent"),
    Fate.AS_RECORDED: ("Kept as recorded", "warning", "fire"),
    Fate.KEPT: ("Kept", "tick", "quiet"),
}
"""The words, icon and tone of each part of a preview, in the order that they are shown."""


@dataclass
class _Entry:
    """One procedure of the log, before and after a mend."""

    title: str
    fates: set[Fate] = field(default_factory=set)
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    why: str = ""

    @property
    def fate(self) -> Fate:
        return next(iter(self.fates)) if len(self.fates) == 1 else Fate.CHANGED


def mending_page(seat: AnySeat, mending: Mending) -> Node:
    if mending.change is None:
        return _answers_page(seat, mending)
    preview = seat.sight.preview(mending.change, mending.replies)
    entries = _entries(seat, preview)
    changed = (each for each in seat.sight.answers_in(mending.run) or () if _is_changed(each, mending))
    return Column(
        not isinstance(mending.change, NewAnswer) and Text(_about(seat, mending.change), "heading"),
        (_old_question(seat, mending, each) for each in changed),
        _new_questions(seat, mending, preview),
        (_fate_section(mending, fate, entries[fate]) for fate in HEADINGS if not preview.changes_nothing),
        gap=12,
    )


def mending_tray(seat: AnySeat, mending: Mending) -> Node:
    if mending.change is None:
        run = mending.run
        return _tray(
            "Mend the past",
            "Nothing changes until you have seen what would follow.",
            Button("Cancel", name="Cancel the mend", on_tap=look(mending=None, log_open=True)),
            Button("Strike it out", icon="bin", on_tap=_previews(mending, StrikeOut(run))),
            Button("Go back to before it", icon="undo", on_tap=_previews(mending, GoBack(run))),
        )
    preview = seat.sight.preview(mending.change, mending.replies)
    step_back = (
        replace(mending, replies=mending.replies[:-1]) if mending.replies else replace(mending, change=None)
    )
    entries = _entries(seat, preview)
    verb = {NewAnswer: "Mend it", StrikeOut: "Strike it out", GoBack: "Go back"}[type(mending.change)]
    return _tray(
        "That changes nothing" if preview.changes_nothing else _tally(entries, preview),
        " ".join((*_news(seat, preview), "Undo takes a mend back.")),
        Button("Back", icon="back", name="Back from the preview", on_tap=look(mending=step_back)),
        Grow(),
        Button(
            verb,
            icon="tick",
            solid=True,
            enabled=not preview.changes_nothing,
            name=f"Confirm: {verb}",
            on_tap=Mend(mending.change, mending.replies),
        ),
    )


def _tray(title: str, note: str, *buttons: Node) -> Node:
    words = Column(Text(title, "strong", "accent", icon="pencil"), Text(note, "small", "quiet"), gap=0)
    return Column(words, Grow(), Row(buttons, stretch=True), gap=4)


def _about(seat: AnySeat, change: StrikeOut | GoBack) -> str:
    if isinstance(change, StrikeOut):
        return f"Without: {_title(seat.sight.step(change.run))}"
    step = seat.sight.step(change.step)
    asked = (old for old in seat.sight.answers_in(step.run) or () if old.place == (change.step, change.nth))
    return next((f"Back to: {old.request.title}" for old in asked), f"Back to before: {_title(step)}")


def _previews(mending: Mending, change: Change) -> Tap:
    return look(mending=Mending(mending.run, mending.showing, change))


def _is_changed(old: Answered, mending: Mending) -> bool:
    return isinstance(mending.change, NewAnswer) and mending.change.place == old.place


def _answers_page(seat: AnySeat, mending: Mending) -> Node:
    steps = [seat.sight.step(number) for number in seat.sight.steps_of(mending.run)]
    story = [line for step in steps for line in _lines(step)]
    answers = seat.sight.answers_in(mending.run)
    if answers:
        advice = "Tap the answer that it should have been."
    elif answers is None:
        advice = "Today's rules cannot replay this. You can strike it out, or go back to before it."
    else:
        advice = "It has no answer to change. Strike it out, or go back to before it."
    return Column(
        Column(Text(_title(steps[0]), "heading"), Text(advice, "small", "quiet"), gap=0),
        (_old_question(seat, mending, each) for each in answers or ()),
        section("As the log tells it", Column((Text(line, "small") for line in story), gap=2)),
    )


def _old_question(seat: AnySeat, mending: Mending, old: Answered) -> Node:
    request, change = old.request, mending.change
    chosen = change.answer if isinstance(change, NewAnswer) else old.answer
    roller = seat.side_name(request.side) if old.faces is None else "app"
    words = Column(
        Text(request.title, "strong"), Text(f"It was {old.shown} ({roller})", "small", "quiet"), gap=0
    )
    again = Button(
        icon="undo",
        under="Go back",
        flat=True,
        name=f"Go back to: {request.title}",
        on_tap=_previews(mending, GoBack(*old.place)),
    )
    pad = _pad(request, chosen, "Change to", lambda answer: _previews(mending, NewAnswer(old.place, answer)))
    return Panel(Row(Grow(words), again, top=True), Flow(pad, gap=4), pad=8, gap=4)


def _pad(request: Request, chosen: Answer, verb: str, tap: Callable[[Answer], Tap]) -> Iterator[Button]:
    answers = request.answers()
    if len(answers) > MOST_ANSWERS:
        middle = answers.index(chosen) if chosen in answers else 0
        first = max(min(middle - MOST_ANSWERS // 2, len(answers) - MOST_ANSWERS), 0)
        answers = answers[first : first + MOST_ANSWERS]
    for answer in answers:
        label = str(answer) if isinstance(request, Pool | TableRoll) else request.show(answer)
        result = request.table.row(answer + request.dice.plus).title if isinstance(request, TableRoll) else ""
        name = f"{verb} {label}: {request.title}"
        yield Button(label, sub=result, on=answer == chosen, lines=0, name=name, on_tap=tap(answer))


def _new_questions(seat: AnySeat, mending: Mending, preview: Preview[Any]) -> Node | None:
    if not preview.asked:
        return None
    first, *later = preview.asked

    def reply(answer: Answer) -> Tap:
        return look(mending=replace(mending, replies=(*mending.replies, answer)))

    if first in preview.skipped:
        otherwise = "If you leave it, it is skipped, as the turn has moved on."
    else:
        otherwise = "If you leave it, the tray asks it after the mend."
    pad = seat.sight.holds(first.side) and Flow(
        _pad(first, None, "Answer", reply),
        isinstance(first, Throw) and Button("Roll", icon="dice", name="Roll it now", on_tap=reply(APP_ROLLS)),
        Button("Skip", flat=True, name="Skip it now", on_tap=reply(SKIP)),
        gap=4,
    )
    return Panel(
        Text(f"Now asked: {first.title}", "strong", "accent", icon="dice"),
        Text(f"{seat.side_name(first.side)} · {first.hint} {otherwise}".replace("  ", " "), "small", "quiet"),
        pad,
        bool(later) and Text("Then: " + "; ".join(each.title for each in later), "small", "quiet"),
        edge="accent",
        pad=8,
        gap=4,
    )


def _entries(seat: AnySeat, preview: Preview[Any]) -> dict[Fate, list[_Entry]]:
    by_run: dict[int, _Entry] = {}
    for outcome in preview.outcomes:
        old = seat.sight.step(outcome.number)
        if old.run not in by_run:
            by_run[old.run] = _Entry(_title(seat.sight.step(old.run)))
        entry = by_run[old.run]
        entry.fates.add(outcome.fate)
        if outcome.fate is Fate.DROPPED and old.run < preview.start:
            entry.fates.add(Fate.KEPT)
        entry.why = entry.why or outcome.why
        if outcome.fate in (Fate.CHANGED, Fate.DROPPED):
            entry.before += _lines(old)
            entry.after += _lines(outcome.new) if outcome.new else ()
    by_fate = defaultdict(list)
    for entry in by_run.values():
        by_fate[entry.fate].append(entry)
    return by_fate


def _fate_section(mending: Mending, fate: Fate, entries: Sequence[_Entry]) -> Node | None:
    if not entries:
        return None
    words, icon, tone = HEADINGS[fate]
    rest = len(entries) - mending.listed
    more = look(mending=replace(mending, listed=mending.listed + 40))
    return Column(
        Text(f"{words}: {len(entries)}", "strong", tone, icon=icon),
        fate is Fate.AS_RECORDED
        and Text(
            "Today's rules cannot replay these, so check that their results still hold.", "small", "quiet"
        ),
        map(_entry, entries[: mending.listed]),
        rest > 0 and Flow(Button(f"{rest} more", icon="down", name=f"{words}: {rest} more", on_tap=more)),
        gap=4,
    )


def _entry(entry: _Entry) -> Node:
    if entry.fate in (Fate.KEPT, Fate.AS_RECORDED):
        return Text(entry.title, "small", "quiet")
    before, after = Counter(entry.before), Counter(entry.after)
    gone = [line for line in (before - after).elements() if line != entry.title or entry.after]
    return Panel(
        Text(entry.title, "compact"),
        _differences("Was", gone, "minus", "quiet"),
        _differences("Now", list((after - before).elements()), "plus", "ink"),
        entry.why and Text(entry.why, "small", "fire", icon="info"),
        pad=8,
        gap=2,
    )


def _differences(word: str, lines: Sequence[str], icon: str, tone: str) -> Iterable[Node]:
    yield from (Text(f"{word}: {line}", "small", tone, icon=icon) for line in lines[:MOST_LINES])
    if len(lines) > MOST_LINES:
        yield Text(f"and {len(lines) - MOST_LINES} more", "small", "quiet", icon=icon)


def _tally(entries: dict[Fate, list[_Entry]], preview: Preview[Any]) -> str:
    counts = [f"{len(entries[fate])} {HEADINGS[fate][0].lower()}" for fate in HEADINGS if entries[fate]]
    if preview.asked:
        counts.append(f"{len(preview.asked)} to answer")
    return " · ".join(counts)


def _news(seat: AnySeat, preview: Preview[Any]) -> list[str]:
    old, new = seat.sight.summary(seat.sight.now), seat.sight.summary(preview.state)
    news = []
    if old["vp"] != new["vp"]:
        before, after = ("–".join(map(str, each["vp"])) for each in (old, new))
        news.append(f"The score goes from {before} to {after}.")
    if old["finished"] and not new["finished"]:
        news.append("The battle is no longer over.")
    elif new["finished"] and (not old["finished"] or old["winner"] != new["winner"]):
        news.append(
            "It ends in a draw." if new["winner"] is None else f"Winner: {new['sides'][new['winner']]}."
        )
    return news


def _title(first: Step) -> str:
    return next(_lines(first), first.label)


def _lines(step: Step) -> Iterator[str]:
    for event in step.events:
        if isinstance(event, Said):
            yield event.text
        elif isinstance(event, Rolled):
            yield f"{event.title} → {event.result}"
