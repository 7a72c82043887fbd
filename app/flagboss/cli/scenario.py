"""`flagboss scenario`: lists the scenarios, or checks one and shows or prints its briefing."""

import os
from argparse import Namespace
from pathlib import Path

from flagboss.cli.common import warn, write_json
from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.scenarios.files import load_scenarios, read_scenario
from flagboss.content.scenarios.model import Scenario
from flagboss.errors import BadInput
from flagboss.paths import data_folder
from flagboss.rules.scenarios.briefing import briefing, special_rules
from flagboss.sheets.layout.paper import chosen_paper
from flagboss.sheets.layout.typeset import plain
from flagboss.sheets.scenarios.page import briefing_page
from flagboss.startup import late


def run(args: Namespace) -> int:
    shelf = load_scenarios(data_folder())
    known = {each.path.stem: each.scenario for each in shelf.scenarios}
    if args.what:
        _show(_find(args.what, known), args)
        return 0
    if args.output:
        raise BadInput(f"{args.output}: name the scenario to print: {', '.join(known)}")
    for problem in shelf.problems:
        warn(f"left out {problem}")
    if args.json:
        write_json([{"id": key, "name": each.name, "about": each.about} for key, each in known.items()])
    else:
        print("\n".join(plain(f"{key}: {each.name}") for key, each in known.items()))
    return 0


def _find(what: str, known: dict[str, Scenario]) -> Scenario:
    if what in known:
        return known[what]
    # Unlike Path.exists, this answers for a name that is too long.
    if not os.path.exists(what):  # noqa: PTH110
        raise BadInput(f"{what}: no such file, and not one of the scenarios: {', '.join(known)}")
    return read_scenario(Path(what))


def _show(scenario: Scenario, args: Namespace) -> None:
    lines = [*briefing(scenario), *special_rules(scenario)]
    if args.output:
        if args.output.suffix.lower() == ".toml":
            raise BadInput(f"{args.output}: the PDF would replace a scenario or a card")
        paper = chosen_paper(args.paper)
        if warning := late.write_pdf(briefing_page(scenario), paper, args.output):
            warn(f"{args.output}: {warning}")
    elif args.json:
        write_json({"name": scenario.name, "briefing": [{"title": a, "text": b} for a, b in lines]})
    else:
        print(plain(scenario.name), *(plain(f"{a}: {b}") for a, b in lines), SOURCE_KEY, sep="\n")
