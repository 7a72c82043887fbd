"""Lays sections out on pages, each section from the top of a new one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.sheets.drawing import Shape
from flagboss.sheets.layout.blocks import (
    Block,
    Room,
    Strip,
    at_least,
    bold,
    flattened,
    height_of,
    joined,
    rule,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.paper import MARGIN, Paper
from flagboss.sheets.layout.typeset import Metrics

FOOTER = 11
RUN_ON_HEADING = 16
LEAST_FILLED = 0.45
"""A section's last page takes strips from the one before, until this much of it is used."""


@dataclass(frozen=True)
class Section:
    title: str
    """Its bookmark, and the heading of any page that it runs on to."""
    body: Callable[[float], Block]
    """Given the height of a page, which it may use to fill one."""
    under: str = ""
    """The bookmark that its own is listed under."""


@dataclass(frozen=True)
class Booklet:
    title: str
    sections: tuple[Section, ...]


@dataclass(frozen=True)
class Page:
    """One page that has been laid out, in points from its top left corner."""

    paper: Paper
    shapes: tuple[Shape, ...]
    section: Section
    opens_section: bool


def lay_out(booklet: Booklet, paper: Paper, metrics: Metrics) -> Iterator[Page]:
    """Yields each page as it is ready, so that a caller can show progress, or stop."""
    room, height = Room(metrics, paper.width - 2 * MARGIN), paper.height - 2 * MARGIN - FOOTER
    number = 0
    for section in booklet.sections:
        title = stack(bold(f"{section.title} (continued)", 9, lines=1), rule(), space(4))
        again = at_least(RUN_ON_HEADING, title)(room)
        for place, strips in enumerate(_balanced(section.body(height)(room), height, again)):
            number += 1
            imprint = "Flagboss, an unofficial aid"
            if place or len(booklet.sections) > 1:
                imprint += f" · page {number}"
            key = " · ".join(SOURCE_KEY.split("   "))
            shapes = [*joined(strips, MARGIN, MARGIN)]
            for footer in (text(key), text(imprint, align="right")):
                shapes += joined(footer(room), MARGIN, MARGIN + height + 2.5)
            yield Page(paper, tuple(flattened(shapes)), section, not place)


def page_heights(strips: list[Strip], height: float) -> list[float]:
    """How much of each page these strips would fill."""
    return [height_of(page) for page in _paged(strips, height, [Strip((), RUN_ON_HEADING)], {})]


def _balanced(strips: list[Strip], height: float, again: list[Strip]) -> list[list[Strip]]:
    """Pages, of which the last is not left with only a scrap."""
    pages = list(_paged(strips, height, again, {}))
    lacking = height * LEAST_FILLED - height_of(pages[-1])
    if len(pages) == 1 or lacking <= 0:
        return pages
    evened = list(_paged(strips, height, again, {len(pages) - 2: height_of(pages[-2]) - lacking}))
    return evened if len(evened) == len(pages) else pages


def _paged(
    strips: list[Strip], height: float, again: list[Strip], shorter: Mapping[int, float]
) -> Iterator[list[Strip]]:
    """`shorter` has the heights of any pages, counted from 0, that are to end early."""
    page: list[Strip] = []
    number, used = 0, 0.0
    for run in _runs(strips, height / 2):
        if page and used + height_of(run) > shorter.get(number, height) + 0.01:
            if not any(strip.shapes for strip in run):
                continue
            yield page
            page = [*again, *run[0].header]
            number, used = number + 1, height_of(page)
        page += run
        used += height_of(run)
    yield page


def _runs(strips: list[Strip], most: float) -> Iterator[list[Strip]]:
    """The strips that keep together, as far as a height allows."""
    run: list[Strip] = []
    for strip in strips:
        if run and not (run[-1].keep and height_of(run) + strip.height <= most):
            yield run
            run = []
        run.append(strip)
    if run:
        yield run
