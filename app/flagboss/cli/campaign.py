"""`flagboss campaign`."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing, nullcontext
from datetime import date

from rapidfuzz import process

from flagboss.cli.common import warn, write_json
from flagboss.errors import BadInput
from flagboss.exchange.results import columns, dates
from flagboss.exchange.results.answers import SETTING, Answers, load_layouts, with_layouts
from flagboss.exchange.results.export import save_csv, save_xlsx
from flagboss.exchange.results.reader import read_results
from flagboss.paths import data_folder
from flagboss.rules.campaign.fixtures import rounds
from flagboss.rules.campaign.records import Campaign, Result, day
from flagboss.rules.campaign.service import service_records
from flagboss.rules.campaign.standings import ranks, standings
from flagboss.rules.core.events import Json
from flagboss.rules.core.words import many, same_name
from flagboss.rules.filers import FILERS
from flagboss.sheets.campaign.fixtures import fixture_sheet
from flagboss.sheets.layout.paper import chosen_paper
from flagboss.sheets.layout.typeset import plain
from flagboss.startup import late
from flagboss.startup.tuning import gc_paused
from flagboss.store.campaigns import filing
from flagboss.store.campaigns import results as campaigns
from flagboss.store.campaigns.importing import add_results
from flagboss.store.database import Store

STANDING = ("played", "won", "drawn", "lost", "vp", "vp_against", "points")


def run(args: Namespace) -> int:
    # Writing a PDF or a workbook leaves cycles behind, which must be hunted.
    with closing(Store(data_folder())) as store, nullcontext() if "output" in args else gc_paused():
        filing.file_battles(store, FILERS)
        _name_damage(store, args)
        jobs = {
            "list": _list,
            "import": _import,
            "export": _export,
            "show": _show,
            "report": _report,
            "fixtures": _fixtures,
        }
        jobs[args.job](store, args)
    return 0


def _name_damage(store: Store, args: Namespace) -> None:
    damage: list[str] = []
    campaigns.list_campaigns(store, damage=damage)
    tallies = args.job != "list" and (args.job != "import" or args.json)
    if tallies and (campaign := campaigns.find_campaign(store, args.name)):
        damage += campaigns.damage_in(store, campaign.id)
    for each in damage:
        warn(plain(each))


def _list(store: Store, args: Namespace) -> None:
    counts = campaigns.battle_counts(store)
    listed = [(each.name, counts.get(each.id, 0)) for each in campaigns.list_campaigns(store)]
    if args.json:
        write_json([{"name": name, "battles": count} for name, count in listed])
    else:
        print(
            "\n".join(f"{plain(name)}: {many(count, 'battle')}" for name, count in listed)
            or "No campaigns yet."
        )


def _import(store: Store, args: Namespace) -> None:
    wanted = campaigns.named_campaign(args.name)
    campaign = campaigns.find_campaign(store, wanted.name) or wanted
    read = read_results(args.file, _answers(store, args), (each.name for each in campaign.players))
    added = add_results(store, campaign, read.results, read.details)
    if read.layouts:
        store.set_setting(SETTING, with_layouts(store.setting(SETTING), read.layouts))
    for note in (*read.notes, *added.notes):
        warn(f"{args.file}: {plain(note)}")
    known, kills = len(read.results) - len(added.new), sum(added.kills.values())
    if args.json:
        write_json(
            {"added": len(added.new), "known": known, "kills": kills} | _as_json(store, added.campaign)
        )
    else:
        there = f"; {known} {'was' if known == 1 else 'were'} there already" if known else ""
        print(f"Added {added.title} to {plain(campaign.name)}{there}.")


def _answers(store: Store, args: Namespace) -> Answers:
    return Answers(
        order=args.dates or "",
        encoding=args.encoding or "",
        date=None if args.date is None else _date(args.date, args.dates or ""),
        layouts=load_layouts(store.setting(SETTING)),
        columns=dict(map(_column, args.column)),
        winners=dict(map(_winner, args.winner)),
    )


def _date(text: str, order: str) -> date:
    days, _ = dates.settle([("--date", text.strip())], order)
    return days[0]


def _column(option: str) -> tuple[str, str]:
    names = {columns.option_name(name): name for name in columns.NAMES}
    name, _, heading = option.partition("=")
    if columns.option_name(name) not in names or not heading.strip():
        raise BadInput(f"--column {option}: write NAME=HEADING, where NAME is one of {', '.join(names)}")
    return names[columns.option_name(name)], heading


def _winner(option: str) -> tuple[str, str]:
    word, _, meaning = option.rpartition("=")
    if not word.strip() or not meaning.strip():
        raise BadInput(f"--winner {option}: write WORD=1, WORD=2, WORD=draw or WORD=PLAYER")
    return same_name(word), "draw" if same_name(meaning) == "draw" else meaning.strip()


def _export(store: Store, args: Namespace) -> None:
    campaign, kind = _find(store, args.name), args.output.suffix.lower()
    if kind == ".csv":
        warning = save_csv(args.output, campaigns.results_of(store, campaign.id))
    elif kind == ".xlsx":
        warning = save_xlsx(args.output, campaign, campaigns.entries_of(store, campaign.id))
    elif kind == ".pdf":
        booklet = late.chronicle(filing.load_chronicle(store, campaign.id, FILERS))
        warning = late.write_pdf(booklet, chosen_paper(args.paper), args.output)
    else:
        raise BadInput(f"{args.output}: end its name with .csv, .xlsx or .pdf")
    if warning:
        warn(f"{args.output}: {plain(warning)}")
    if args.json:
        write_json(_as_json(store, campaign))


def _report(store: Store, args: Namespace) -> None:
    campaign = _find(store, args.name)
    results = campaigns.results_of(store, campaign.id)
    number = len(results) if args.battle is None else args.battle
    if not 1 <= number <= len(results):
        raise BadInput(f"{campaign.name}: it has {many(len(results), 'battle')}, and no number {number}")
    report = filing.load_report(store, results[number - 1].id, FILERS)
    if warning := late.save_report(report, args.output, chosen_paper(args.paper)):
        warn(f"{args.output}: {warning}")


def _show(store: Store, args: Namespace) -> None:
    campaign = _find(store, args.name)
    if args.json:
        write_json(_as_json(store, campaign))
        return
    results = campaigns.results_of(store, campaign.id)
    table = standings(campaign, results)
    print(f"{plain(campaign.name)}: {many(len(results), 'battle')}\n")
    _columns([(number, day(each.date), each.title, each.verdict) for number, each in enumerate(results, 1)])
    rows = [
        (rank, each.name, *(getattr(each, name) for name in STANDING))
        for rank, each in zip(ranks(table), table, strict=True)
    ]
    _columns([("", "Player", "Played", "Won", "Drawn", "Lost", "VP", "Against", "Points"), *rows])


def _fixtures(store: Store, args: Namespace) -> None:
    campaign = _find(store, args.name)
    planned = rounds(campaign, campaigns.results_of(store, campaign.id))
    if args.output and (
        warning := late.write_pdf(fixture_sheet(campaign, planned), chosen_paper(args.paper), args.output)
    ):
        warn(f"{args.output}: {plain(warning)}")
    if args.json:
        listed = ((each.number, fixture) for each in planned for fixture in each.fixtures)
        write_json(
            [{"round": n, "players": list(each.players), "played": bool(each.result)} for n, each in listed]
        )
    elif not planned:
        print(f"{plain(campaign.name)} needs two players before it has fixtures.")
    elif not args.output:
        for each in planned:
            print(f"Round {each.number}")
            rows = [(f.title, f.result.verdict if f.result else "To play") for f in each.fixtures]
            _columns([*rows, *((name, "Bye") for name in each.byes)])


def _columns(rows: Sequence[Sequence[object]]) -> None:
    cells = [[plain(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    if cells:
        print()


def _find(store: Store, name: str) -> Campaign:
    if campaign := campaigns.find_campaign(store, name):
        return campaign
    names = [each.name for each in campaigns.list_campaigns(store)]
    nearest = process.extractOne(name, names, processor=str.casefold, score_cutoff=60)
    hint = f"did you mean '{nearest[0]}'?" if nearest else "'flagboss campaign list' names them"
    raise BadInput(f"no campaign is called '{name}'; {hint}")


def _as_json(store: Store, campaign: Campaign) -> Json:
    entries = campaigns.entries_of(store, campaign.id)
    results = [result for result, _ in entries]
    return {
        "name": campaign.name,
        "points": campaign.points.model_dump(),
        "battles": [_battle(each) for each in results],
        "standings": [
            {"player": each.name} | {name: getattr(each, name) for name in STANDING}
            for each in standings(campaign, results)
        ],
        "records": [
            {
                "name": each.fighter.name,
                "kind": each.fighter.kind,
                "army": each.army,
                "battles": len(each.battles),
                "wins": each.wins,
                "titans": each.titans,
                "other_kills": each.other_kills,
                "destroyed": len(each.destroyed),
            }
            for each in service_records(entries).values()
        ],
    }


def _battle(result: Result) -> Json:
    winner = None if result.winner is None else result.sides[result.winner].title
    return result.model_dump(mode="json", include={"date", "name", "place", "notes", "sides"}) | {
        "winner": winner
    }
