"""Parses the command line. Each command's module is imported only when it runs, to keep all of them quick."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from flagboss.cli import console
from flagboss.errors import BadInput
from flagboss.files.journal import tidy_up
from flagboss.paths import data_folder
from flagboss.startup import tuning


def main(argv: Sequence[str] | None = None) -> int:
    console.prepare_streams()
    words = sys.argv[1:] if argv is None else argv
    # Opening the app need not wait for every command's parser to be built.
    args = _parser().parse_args(words) if words else argparse.Namespace(module="app", demo=False)
    if argv is None and args.module in ("printing.command", "app"):
        tuning.begin_start()
    try:
        # The app does this itself, where it can show a failure. The self-test has a folder of its own.
        if args.module not in ("app", "selftest"):
            tidy_up(data_folder())
        status: int = import_module(f"flagboss.cli.{args.module}").run(args)
        sys.stdout.flush()
    except BadInput as error:
        print(f"flagboss: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except OSError as error:
        if not console.is_closed_pipe(error):
            raise
        console.drop_output()
        return 0
    return status


def _add_odds(odds: argparse.ArgumentParser) -> None:
    questions = odds.add_subparsers(title="questions", metavar="QUESTION", required=True)

    def question(name: str, about: str) -> argparse.ArgumentParser:
        sub = questions.add_parser(name, help=about, description=f"The chance {about}.")
        sub.set_defaults(question=name)
        sub.add_argument("--json", action="store_true", help="write JSON")
        return sub

    heat = question("heat", "that a kustom force field overheats")
    heat.add_argument("--turn", metavar="N", type=int, required=True)

    melee = question("melee", "that A wins, draws or loses one close combat")
    melee.add_argument("--caf", metavar="A", type=int, required=True)
    melee.add_argument("--vs", metavar="B", type=int, required=True, help="the foe's CAF")
    melee.add_argument("--reroll", type=int, choices=(0, 1, 2), default=0, help="A rerolls dice up to this")
    melee.add_argument("--extra-dice", metavar="N", type=int, default=0, help="added to A's 2D6")

    shoot = question("shoot", "of at least one unsaved hit")
    shoot.add_argument("--dice", metavar="N", type=int, required=True)
    shoot.add_argument("--to-hit", metavar="N", required=True)
    shoot.add_argument("--save-mod", metavar="N", type=int, default=0, help="such as --save-mod=-2")
    shoot.add_argument("--save", metavar="N", default="none", help="default: none")

    fires = question("fires", "that a machine burns out within so many end phases")
    fires.add_argument("card", metavar="CARD", help="a card such as great-gargant")
    fires.add_argument("--fires", metavar="N", type=int, required=True)
    fires.add_argument("--turns", metavar="N", type=int, required=True)

    # With no help, it is not listed: it checks a build's odds worker.
    questions.add_parser("worker").set_defaults(module="odds_worker")


def _add_campaign(campaign: argparse.ArgumentParser) -> None:
    jobs = campaign.add_subparsers(title="jobs", metavar="JOB", dest="job", required=True)
    helps = {
        "list": "list the campaigns",
        "show": "show a campaign's battles and standings",
        "fixtures": "show who plays whom in each round",
        "import": "add past results, starting the campaign if it is new",
        "export": "write the battles as CSV or xlsx, or the chronicle as PDF",
        "report": "write one battle's report as PDF, Markdown or BBCode",
    }
    job = {name: jobs.add_parser(name, help=does, description=does) for name, does in helps.items()}
    for name in ("show", "fixtures", "import", "export", "report"):
        job[name].add_argument("name", metavar="NAME", help="the campaign")
    for name in ("list", "show", "fixtures", "import", "export"):
        job[name].add_argument("--json", action="store_true", help="write JSON")
    job["import"].add_argument("file", metavar="FILE", type=Path, help="a CSV or xlsx file")
    job["import"].add_argument("--dates", choices=("dmy", "mdy", "ymd"), help="how to read 01/02/26")
    job["import"].add_argument("--encoding", help="of a CSV file that is not Unicode, such as cp1250")
    job["import"].add_argument("--date", help="for the rows that have none")
    for option, form, does in (
        ("--column", "NAME=HEADING", "say which column is which, as in date=Day or player1=B"),
        ("--winner", "WORD=SIDE", "say what a word under Winner means: 1, 2, draw or a player"),
    ):
        job["import"].add_argument(option, metavar=form, action="append", default=[], help=does)
    for name, kinds in (("export", ".csv, .xlsx or .pdf"), ("report", ".pdf, .md or .bbcode")):
        job[name].add_argument("-o", "--output", metavar="FILE", type=Path, required=True, help=kinds)
        job[name].add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="default: by locale")
    job["fixtures"].add_argument("-o", "--output", metavar="FILE", type=Path, help="write the sheet as a PDF")
    job["fixtures"].add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), help="default: by locale"
    )
    job["report"].add_argument("--battle", metavar="N", type=int, help="its number; default: the last")


def _add_catalogue(catalogue: argparse.ArgumentParser) -> None:
    jobs = catalogue.add_subparsers(title="jobs", metavar="JOB", dest="job", required=True)
    helps = {
        "add": "add catalogues, or newer revisions of them",
        "list": "list the catalogues that you have added",
        "report": "list what was not understood in one",
        "remove": "remove one, keeping its armies and your corrections",
    }
    job = {name: jobs.add_parser(name, help=does, description=does) for name, does in helps.items()}
    kinds = "a .cat or .catz, the game system's .gst or .gstz, or a zip or folder of them"
    job["add"].add_argument("files", metavar="FILE", type=Path, nargs="+", help=kinds)
    for name in ("report", "remove"):
        job[name].add_argument("name", metavar="NAME", help="such as Eldar")
    for each in job.values():
        each.add_argument("--json", action="store_true", help="write JSON")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="flagboss", description="A companion for Epic Space Marine. With no command, opens the app."
    )
    parser.add_argument("--demo", action="store_true", help="open the demo battle")
    parser.set_defaults(module="app")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, module: str, does: str, json: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=does)
        sub.set_defaults(module=module)
        if json:
            sub.add_argument("--json", action="store_true", help="write JSON")
        return sub

    printing = command("print", "printing.command", "print a blank datacard, or an army's pack", json=False)
    printing.add_argument("what", metavar="WHAT", help="a card such as great-gargant, or an army file")
    printing.add_argument("-o", "--output", metavar="FILE", type=Path, required=True, help="the PDF to write")
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="default: by locale")

    scenario = command("scenario", "scenario", "list the scenarios, or check one and show its briefing")
    scenario.add_argument("what", metavar="WHAT", nargs="?", help="such as up-and-at-em, or a TOML file")
    scenario.add_argument("-o", "--output", metavar="FILE", type=Path, help="write the briefing as a PDF")
    scenario.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="default: by locale")

    command("units", "units", "list the data sheets")

    cards = command("cards", "cards", "list the army cards")
    cards.add_argument("--race", metavar="NAME", help="such as Orks")

    _add_catalogue(command("catalogue", "catalogue", "add armies from NetEpic's catalogues", json=False))

    datacard = command("datacard", "datacard", "show a war machine's card as you have it")
    datacard.add_argument("card", metavar="ID", help="such as great-gargant")

    check = command("check", "check", "read an army and judge it")
    check.add_argument("file", metavar="FILE", type=Path, help="army text, or a .ros, .rosz or .json roster")

    roll = command("roll", "roll", "roll on a table, or look up the dice given")
    roll.add_argument("table", metavar="TABLE", nargs="?", help="a table's id, such as mad-boyz")
    roll.add_argument("--dice", metavar="3,4", help="the dice that you rolled")
    roll.add_argument("--plus", metavar="N", type=int, default=0, help="added to the roll")
    roll.add_argument("--list", action="store_true", help="list the tables")

    _add_odds(command("odds", "odds", "work out exact odds, from your own cards", json=False))

    _add_campaign(command("campaign", "campaign", "import, show and export campaigns", json=False))

    serve = command("serve", "serve", "host a battle for phones and tablets, with no window")
    armies = "two army files, for a new battle; default: the battle in progress"
    serve.add_argument("armies", metavar="ARMY", type=Path, nargs="*", help=armies)
    serve.add_argument("--demo", action="store_true", default=argparse.SUPPRESS, help="host the demo battle")
    serve.add_argument("--host", metavar="ADDRESS", help="listen here only; default: every local address")
    serve.add_argument("--port", metavar="N", type=int, help="0 picks one; default: the same as last time")

    backup = command("backup", "backup", "write everything that you own to one file", json=False)
    backup.add_argument("file", metavar="FILE", type=Path, help="the backup to write, such as flagboss.zip")

    restore = command("restore", "restore", "put a backup back, keeping what it replaces", json=False)
    restore.add_argument("file", metavar="FILE", type=Path, help="a backup")

    selftest = command("selftest", "selftest", "play whole battles in a scratch folder and check them")
    selftest.add_argument("--battles", metavar="N", type=int, default=3)
    races = "play random armies of this race, from your own cards; give it again for more, or say all"
    selftest.add_argument("--race", metavar="NAME", action="append", default=[], help=races)
    selftest.add_argument("--seed", metavar="N", type=int, default=1)
    return parser
