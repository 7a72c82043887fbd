"""The commands, and the arguments that each takes."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write JSON")


def _output(parser: ArgumentParser, does: str, required: bool = False) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=required, help=does)
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="default: by locale")


def _jobs(parser: ArgumentParser, helps: Mapping[str, str]) -> dict[str, ArgumentParser]:
    jobs = parser.add_subparsers(title="jobs", metavar="JOB", dest="job", required=True)
    return {name: jobs.add_parser(name, help=does, description=does) for name, does in helps.items()}


def _print(parser: ArgumentParser) -> None:
    parser.set_defaults(module="printing.command")
    parser.add_argument("what", metavar="WHAT", help="a card such as great-gargant, or an army file")
    _output(parser, "the PDF to write", required=True)


def _scenario(parser: ArgumentParser) -> None:
    _json(parser)
    parser.add_argument("what", metavar="WHAT", nargs="?", help="such as up-and-at-em, or a TOML file")
    _output(parser, "write the briefing as a PDF")


def _cards(parser: ArgumentParser) -> None:
    _json(parser)
    parser.add_argument("--race", metavar="NAME", help="such as Orks")


def _catalogue(parser: ArgumentParser) -> None:
    helps = {
        "add": "add catalogues, or newer revisions of them",
        "list": "list the catalogues that you have added",
        "report": "list what was not understood in one",
        "remove": "remove one, keeping its armies and your corrections",
    }
    job = _jobs(parser, helps)
    kinds = "a .cat or .catz, the game system's .gst or .gstz, or a zip or folder of them"
    job["add"].add_argument("files", metavar="FILE", type=Path, nargs="+", help=kinds)
    for name in ("report", "remove"):
        job[name].add_argument("name", metavar="NAME", help="such as Eldar")
    for each in job.values():
        _json(each)


def _datacard(parser: ArgumentParser) -> None:
    _json(parser)
    parser.add_argument("card", metavar="ID", help="such as great-gargant")


def _check(parser: ArgumentParser) -> None:
    _json(parser)
    parser.add_argument("file", metavar="FILE", type=Path, help="army text, or a .ros, .rosz or .json roster")


def _roll(parser: ArgumentParser) -> None:
    _json(parser)
    parser.add_argument("table", metavar="TABLE", nargs="?", help="a table's id, such as mad-boyz")
    parser.add_argument("--dice", metavar="3,4", help="the dice that you rolled")
    parser.add_argument("--plus", metavar="N", type=int, default=0, help="added to the roll")
    parser.add_argument("--list", action="store_true", help="list the tables")


def _odds(parser: ArgumentParser) -> None:
    questions = parser.add_subparsers(title="questions", metavar="QUESTION", required=True)

    def question(name: str, about: str) -> ArgumentParser:
        sub = questions.add_parser(name, help=about, description=f"The chance {about}.")
        sub.set_defaults(question=name)
        _json(sub)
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


def _campaign(parser: ArgumentParser) -> None:
    helps = {
        "list": "list the campaigns",
        "show": "show a campaign's battles and standings",
        "fixtures": "show who plays whom in each round",
        "import": "add past results, starting the campaign if it is new",
        "export": "write the battles as CSV or xlsx, or the chronicle as PDF",
        "report": "write one battle's report as PDF, Markdown or BBCode",
    }
    job = _jobs(parser, helps)
    for name in ("show", "fixtures", "import", "export", "report"):
        job[name].add_argument("name", metavar="NAME", help="the campaign")
    for name in ("list", "show", "fixtures", "import", "export"):
        _json(job[name])
    job["import"].add_argument("file", metavar="FILE", type=Path, help="a CSV or xlsx file")
    job["import"].add_argument("--dates", choices=("dmy", "mdy", "ymd"), help="how to read 01/02/26")
    job["import"].add_argument("--encoding", help="of a CSV file that is not Unicode, such as cp1250")
    job["import"].add_argument("--date", help="for the rows that have none")
    for option, form, does in (
        ("--column", "NAME=HEADING", "say which column is which, as in date=Day or player1=B"),
        ("--winner", "WORD=SIDE", "say what a word under Winner means: 1, 2, draw or a player"),
    ):
        job["import"].add_argument(option, metavar=form, action="append", default=[], help=does)
    _output(job["export"], ".csv, .xlsx or .pdf", required=True)
    _output(job["fixtures"], "write the sheet as a PDF")
    _output(job["report"], ".pdf, .md or .bbcode", required=True)
    job["report"].add_argument("--battle", metavar="N", type=int, help="its number; default: the last")


def _serve(parser: ArgumentParser) -> None:
    _json(parser)
    armies = "two army files, for a new battle; default: the battle in progress"
    parser.add_argument("armies", metavar="ARMY", type=Path, nargs="*", help=armies)
    parser.add_argument("--demo", action="store_true", default=SUPPRESS, help="host the demo battle")
    parser.add_argument("--host", metavar="ADDRESS", help="listen here only; default: every local address")
    parser.add_argument("--port", metavar="N", type=int, help="0 picks one; default: the same as last time")


def _backup(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the backup to write, such as flagboss.zip")


def _restore(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a backup")


def _selftest(parser: ArgumentParser) -> None:
    _json(parser)
    parser.add_argument("--battles", metavar="N", type=int, default=3)
    races = "play random armies of this race, from your own cards; give it again for more, or say all"
    parser.add_argument("--race", metavar="NAME", action="append", default=[], help=races)
    parser.add_argument("--seed", metavar="N", type=int, default=1)


class Command(NamedTuple):
    does: str
    add_arguments: Callable[[ArgumentParser], None]


COMMANDS = {
    "print": Command("print a blank datacard, or an army's pack", _print),
    "scenario": Command("list the scenarios, or check one and show its briefing", _scenario),
    "units": Command("list the data sheets", _json),
    "cards": Command("list the army cards", _cards),
    "catalogue": Command("add armies from NetEpic's catalogues", _catalogue),
    "datacard": Command("show a war machine's card as you have it", _datacard),
    "check": Command("read an army and judge it", _check),
    "roll": Command("roll on a table, or look up the dice given", _roll),
    "odds": Command("work out exact odds, from your own cards", _odds),
    "campaign": Command("import, show and export campaigns", _campaign),
    "serve": Command("host a battle for phones and tablets, with no window", _serve),
    "backup": Command("write everything that you own to one file", _backup),
    "restore": Command("put a backup back, keeping what it replaces", _restore),
    "selftest": Command("play whole battles in a scratch folder and check them", _selftest),
}
"""Each is run by the module of its name, unless its arguments name another."""


def read_arguments(words: Sequence[str]) -> Namespace:
    parser = ArgumentParser(
        prog="flagboss", description="A companion for Epic Space Marine. With no command, opens the app."
    )
    parser.add_argument("--demo", action="store_true", help="open the demo battle")
    parser.set_defaults(module="app")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    # A parser is slow to build, so a command does not wait for the others'.
    for name in words[:1] if words[0] in COMMANDS else COMMANDS:
        does, add_arguments = COMMANDS[name]
        command = commands.add_parser(name, help=does, description=does)
        command.set_defaults(module=name)
        add_arguments(command)
    return parser.parse_args(words)
