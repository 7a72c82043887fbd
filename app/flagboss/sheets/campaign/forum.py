"""A battle report as Markdown or BBCode. A player's text can never act as markup in either."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from flagboss.rules.campaign.records import SIDES, Fighter
from flagboss.rules.campaign.story import Report
from flagboss.sheets.campaign.report import vp_series

BAR = 30
"""Characters in the chart's longest bar."""


@dataclass(frozen=True)
class Markup:
    """How one kind of forum writes headings, bold and the rest.

    Each format has one place for text that is already `plain`; `image` has its caption and address.
    """

    plain: Callable[[str], str]
    title: str
    heading: str
    bold: str
    item: str
    items: str
    code: str
    image: str
    new_line: str


def _in_markdown(words: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>|#~$]|&(?=#?\w+;))", r"\\\1", words)
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))", r"\1\\\2", escaped)


def _in_bbcode(words: str) -> str:
    """BBCode has no escape that every forum knows, but none reads a tag with a zero-width space in it."""
    return words.replace("[", "[\u200b")


MARKDOWN = Markup(
    _in_markdown, "# {}", "## {}", "**{}**", "- {}", "{}", "```\n{}\n```", "![{0}]({1})", "  \n"
)
BBCODE = Markup(
    _in_bbcode,
    "[size=150][b]{}[/b][/size]",
    "[b][u]{}[/u][/b]",
    "[b]{}[/b]",
    "[*]{}",
    "[list]\n{}\n[/list]",
    "[code]{}[/code]",
    "[img]{1}[/img]\n{0}",
    "\n",
)


def forum_post(report: Report, markup: Markup, addresses: Sequence[str] = ()) -> str:
    """A report as forum text. `addresses` say where each photo is; without them the post has none."""
    post = "\n\n".join(filter(None, _paragraphs(report, markup, addresses)))
    return post + "\n"


def _plain(markup: Markup, words: str) -> str:
    return markup.plain(" ".join(words.split()))


def _items(markup: Markup, lines: Sequence[str]) -> str:
    return markup.items.format("\n".join(map(markup.item.format, lines)))


def _fought(markup: Markup, fighter: Fighter, fate: str) -> str:
    name = _plain(markup, fighter.name)
    if fighter.machine:
        what = ": ".join(filter(None, (fighter.kind, ", ".join(fighter.fit))))
        name = markup.bold.format(name) + (f" {_plain(markup, f'({what})')}" if what else "")
    return f"{name}. {_plain(markup, fate)}."


def _side(report: Report, markup: Markup, side: int) -> Iterator[str]:
    """Its score and its units, army by army if it had allies."""
    who, armies = report.result.sides[side], report.forces(side)
    yield markup.heading.format(_plain(markup, ": ".join(dict.fromkeys(filter(None, (who.title, who.army))))))
    losses = f"; models lost: {report.detail.losses(side)}" if report.detail.kills else ""
    score = f"{who.vp} VP{losses}"
    if len(armies) < 2:
        yield _items(markup, [score, *(_fought(markup, *each) for each in report.force(side))])
        return
    yield _items(markup, [score])
    for title, force in armies:
        yield markup.bold.format(_plain(markup, title))
        yield _items(markup, [_fought(markup, *each) for each in force])


def _paragraphs(report: Report, markup: Markup, addresses: Sequence[str]) -> Iterator[str]:
    plain = partial(_plain, markup)
    result = report.result
    yield markup.title.format(plain(result.title))
    yield markup.bold.format(plain(result.verdict)) + markup.new_line + plain(report.dateline)
    yield plain(report.summary)
    for paragraph in re.split(r"\n\s*\n", result.notes):
        yield markup.new_line.join(map(plain, paragraph.strip().splitlines()))
    for title, paragraphs in report.turns():
        yield markup.heading.format(title)
        yield from map(plain, paragraphs)
    for side in SIDES:
        yield from _side(report, markup, side)
    if report.detail.vp_by_turn:
        yield markup.heading.format("Victory points")
        yield plain(f"█ {result.sides[0].title}, ░ {result.sides[1].title}")
        yield markup.code.format(_bars(report))
    if addresses:
        yield markup.heading.format("From the table")
    for picture, address in zip(report.pictures, addresses, strict=False):
        yield markup.image.format(plain(picture.photo.caption), quote(address)).strip()


def _bars(report: Report) -> str:
    first, second = (values[1:] for _, values in vp_series(report))
    most = max(*first, *second, 1)
    return "\n".join(
        f"{label:<8}{vp:>4} {block * round(BAR * vp / most)}".rstrip()
        for turn, pair in enumerate(zip(first, second, strict=True), 1)
        for label, block, vp in zip((f"Turn {turn}", ""), "█░", pair, strict=True)
    )
