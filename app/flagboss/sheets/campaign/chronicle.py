"""A whole campaign on paper: standings, hall of fame, every battle and every service record."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from flagboss.rules.campaign.fame import Honour, hall_of_fame
from flagboss.rules.campaign.records import Result, day
from flagboss.rules.campaign.season import Season
from flagboss.rules.campaign.service import Service, service_records
from flagboss.rules.campaign.standings import Standing, army_standings, head_to_head, ranks, standings
from flagboss.rules.campaign.story import Chronicle, Picture, Report
from flagboss.rules.core.words import many
from flagboss.sheets.campaign.map import printed_map
from flagboss.sheets.campaign.parts import BODY, DASHES, bullet, chart, masthead, photo, prose
from flagboss.sheets.campaign.season import between_battles
from flagboss.sheets.layout.blocks import (
    RULE,
    Block,
    Share,
    beside,
    bold,
    grid,
    inset,
    leading,
    rule,
    space,
    stack,
    text,
)
from flagboss.sheets.layout.booklet import Booklet, Section
from flagboss.sheets.layout.forms import heading, table

ROW = 13
PHOTO_WIDTH, PHOTO_HEIGHT = 150, 110
PIXELS_A_POINT = 240 / 72


def chronicle(story: Chronicle) -> Booklet:
    results = [result for result, _ in story.entries]
    records = list(service_records(story.entries).values())
    season = Season(story.campaign.options, story.entries)
    pictures = {each.photo.result: _shrunk(each) for each in story.pictures}
    battles = [
        _battle(
            Report(result, detail, narrative=story.narratives.get(result.id)), pictures.get(result.id), season
        )
        for result, detail in story.entries
    ]
    parts = {"Standings": stack(*_front(story, results, records, season), gap=13)}
    if battles:
        parts["The battles"] = stack(heading("The battles"), *battles, gap=6)
    if battles and (season.options.has_aftermath or season.book.grudges):
        parts["Between battles"] = stack(*between_battles(season), gap=13)
    if records:
        parts["Service records"] = stack(*_service(records), gap=8)
    return Booklet(story.campaign.name, tuple(_section(*each) for each in parts.items()))


def _shrunk(picture: Picture) -> Picture | None:
    """The photo with no more pixels than it is printed with, or None if it is damaged."""
    try:
        with Image.open(BytesIO(picture.jpeg), formats=["JPEG"]) as image:
            size = round(PHOTO_WIDTH * PIXELS_A_POINT), round(PHOTO_HEIGHT * PIXELS_A_POINT)
            image.thumbnail(size, reducing_gap=1)
            image.save(jpeg := BytesIO(), "JPEG", quality=80)
    except (OSError, Image.DecompressionBombError):
        return None
    return Picture(picture.photo, jpeg.getvalue())


def _section(title: str, body: Block) -> Section:
    return Section(title, lambda height: body)


def _front(
    story: Chronicle, results: Sequence[Result], records: Sequence[Service], season: Season
) -> Iterator[Block]:
    campaign, points = story.campaign, story.campaign.points
    span = " to ".join(dict.fromkeys(day(each.date) for each in (*results[:1], *results[-1:])))
    yield masthead(
        "Chronicle",
        campaign.name,
        " · ".join(filter(None, (many(len(results), "battle").capitalize(), span))),
    )
    yield prose(campaign.notes)
    players = standings(campaign, results)
    scoring = f"{points.win} for a win, {points.draw} for a draw, {points.loss} for a loss"
    yield stack(heading("Standings", scoring), _league("Player", players))
    if season.holdings:
        yield stack(heading("The map"), leading(space(3)), printed_map(list(season.holdings.values())))
    if not results:
        return
    if leaders := [(each.name, each.progress(len(results))) for each in players[: len(DASHES)]]:
        yield stack(heading("The race", "Points"), leading(space(4)), chart(leaders, "Battle", 110))
    honours = [_honour(each) for each in (*hall_of_fame(results, players, records), *season.memorials)]
    if honours:
        yield stack(heading("Hall of fame"), leading(space(3)), grid(honours, 3, frame=RULE, radius=4))
    if armies := army_standings(campaign, results):
        yield stack(heading("Armies"), _league("Army", armies))
    rivals = [
        [
            bold("" if place else name, BODY),
            *(text(str(cell), BODY) for cell in (each.name, each.won, each.drawn, each.lost)),
        ]
        for name, against in head_to_head(campaign, results).items()
        for place, each in enumerate(against)
    ]
    columns = (("Player", Share()), ("Against", Share()), ("Won", 40), ("Drawn", 40), ("Lost", 40))
    yield stack(heading("Head to head"), table(columns, rivals, ROW))


def _league(title: str, league: Sequence[Standing]) -> Block:
    rows = []
    for rank, each in zip(ranks(league), league, strict=True):
        figures = (each.played, each.won, each.drawn, each.lost, each.vp, each.vp_against, each.form)
        cells = (text(str(cell), BODY, lines=1) for cell in figures)
        rows.append([text(str(rank), BODY), bold(each.name, BODY), *cells, bold(str(each.points), BODY)])
    counts = ((name, 40) for name in ("Played", "Won", "Drawn", "Lost", "VP for", "VP against"))
    return table((("", 18), (title, Share()), *counts, ("Last five", 56), ("Points", 32)), rows, ROW)


def _honour(honour: Honour) -> Block:
    lines = (
        text(honour.title.upper(), 7.5, "stencil", 1),
        bold(honour.holder, 11.5, 2),
        text(honour.feat, 8.5),
    )
    return inset(stack(*lines), 6, 5)


def _battle(report: Report, picture: Picture | None, season: Season) -> Block:
    result = report.result
    staked = season.holdings.get(result.stake)
    sides = (
        f"{side.title} ({side.army})" if side.players and side.army else side.title for side in result.sides
    )
    who = " against ".join(sides)
    words = stack(
        bold(result.title, 12),
        text(f"{result.verdict}." if who == result.title else f"{who}. {result.verdict}.", BODY),
        text(f"Fought for {staked.territory.name}." if staked else "", BODY),
        text(report.summary, BODY),
        prose(result.notes),
        gap=1,
    )
    when = stack(
        bold(day(result.date), BODY), text(" · ".join(filter(None, (result.scenario, result.place))), 8)
    )
    aside = [(PHOTO_WIDTH, photo(picture, PHOTO_HEIGHT))] if picture else []
    return stack(beside((64, when), (Share(), words), *aside), space(5), rule())


def _service(records: Sequence[Service]) -> Iterator[Block]:
    yield heading("Service records")
    for record in (each for each in records if each.fighter.machine):
        fighter = record.fighter
        about = " · ".join(filter(None, (fighter.kind, record.army, ", ".join(fighter.fit))))
        lines = [f"Killed {deed.kill.title}: {deed.when}" for deed in record.titan_kills]
        lines += [
            f"Destroyed by {deed.by}: {deed.when}" if deed.by else f"Destroyed: {deed.when}"
            for deed in record.destroyed
        ]
        lines += [f"{refit.title}: {day(refit.result.date)}" for refit in record.refits]
        top = stack(bold(fighter.name, 13), text(about, 8.5), bold(record.summary, BODY))
        yield stack(leading(top), *map(bullet, lines), space(4), rule(), gap=1)
    formations = [
        [
            text(str(cell), 8.5, lines=1)
            for cell in (
                each.fighter.name,
                each.army,
                len(each.battles),
                each.wins,
                len(each.titans),
                each.other_kills,
                len(each.destroyed),
            )
        ]
        for each in records
        if not each.fighter.machine
    ]
    if formations:
        counts = ((name, 42) for name in ("Battles", "Wins", "Titans", "Other kills", "Wiped out"))
        yield table((("Formation", Share()), ("Army", Share()), *counts), formations, ROW)
