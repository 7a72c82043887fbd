"""A battle report on paper."""

from collections.abc import Sequence

from flagboss.rules.campaign.narrative import scores_by_turn
from flagboss.rules.campaign.records import SIDES, Fighter
from flagboss.rules.campaign.story import Report
from flagboss.rules.core.words import many
from flagboss.sheets.campaign.parts import BODY, Series, chart, masthead, photo, prose
from flagboss.sheets.layout.blocks import (
    GAP,
    HEAVY,
    NOTHING,
    Block,
    Share,
    bold,
    grid,
    inset,
    leading,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.booklet import Booklet, Section
from flagboss.sheets.layout.forms import heading, table

LEAD = 11


def battle_report(report: Report, cards: Sequence[Section] = (), art: Sequence[Block] = ()) -> Booklet:
    """The game supplies its machines' final `cards`, and the `art` over each side's score."""
    result, pictures = report.result, report.pictures
    scores = [_score(report, side, art[side] if art else NOTHING) for side in SIDES]
    parts = [masthead("Battle report", result.title, report.dateline), grid(scores, 2, frame=HEAVY, radius=5)]
    parts += [text(report.summary, LEAD), prose(result.notes), *(photo(each, 230) for each in pictures[:1])]
    if report.detail.vp_by_turn:
        parts.append(stack(heading("Victory points"), space(4), chart(vp_series(report), "Turn")))
    if turns := [_turn(*each) for each in report.turns()]:
        parts.append(stack(heading("How it went"), *turns, gap=7))
    parts += [_force(report, side) for side in SIDES]
    if pictures[1:]:
        parts.append(
            stack(
                heading("From the table"), leading(space(3)), grid([photo(each) for each in pictures[1:]], 2)
            )
        )
    return Booklet(result.title, (Section(result.title, lambda height: stack(*parts, gap=12)), *cards))


def vp_series(report: Report) -> list[Series]:
    """Each side's VP, from before the first turn."""
    sides = report.result.sides
    scores = scores_by_turn(report.result, report.detail) or [(sides[0].vp, sides[1].vp)]
    return [(sides[side].title, [0, *(each[side] for each in scores)]) for side in SIDES]


def _score(report: Report, number: int, art: Block) -> Block:
    side, losses = report.result.sides[number], report.detail.losses(number)
    word = {"won": "Victory", "drawn": "Draw", "lost": "Defeat"}[report.result.outcome(number)]
    lines = [
        art,
        text(f"{word.upper()} · {side.vp} VP", 17, "stencil", 1, "centre"),
        bold(side.title, 13, 2, "centre"),
        text(side.army if side.players else "", 10, align="centre"),
        text(f"Lost {many(losses, 'model')}" if losses else "", 8.5, align="centre"),
    ]
    return inset(stack(*lines, gap=1), 8, 8)


def _turn(title: str, paragraphs: Sequence[str]) -> Block:
    return stack(leading(bold(title, 10.5)), *(text(each, BODY) for each in paragraphs), gap=3)


def _force(report: Report, number: int) -> Block:
    return stack(*(_army(report, number, *each) for each in report.forces(number)), gap=GAP)


def _army(report: Report, number: int, title: str, force: list[tuple[Fighter, str]]) -> Block:
    rows = []
    for fighter, fate in force:
        kills = sum(
            kill.count for kill in report.detail.kills if kill.by == fighter.id and kill.side != number
        )
        name = text(fighter.name, 8.5, "bold" if fighter.machine else "regular")
        what = ": ".join(filter(None, (fighter.kind, ", ".join(fighter.fit))))
        rows.append((name, text(what, 8), text(str(kills or "–"), 8.5), text(fate, 8)))
    columns = (("Unit", Share(3)), ("What it is", Share(5)), ("Kills", 22), ("How it ended", Share(4)))
    return stack(heading("Forces", title), table(columns, rows, 12.5))
