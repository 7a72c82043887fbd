"""`flagboss selftest`: whole battles between the sample armies or random ones, in a scratch folder."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from flagboss.cli.common import players_content, warn, write_json
from flagboss.content.load import load_content
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.files import sample_armies
from flagboss.rules.core.play import Play
from flagboss.rules.core.words import listed, many
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.autoplay.random_armies import random_army
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.battle.state import Battle, set_up
from flagboss.rules.epic.game import EPIC
from flagboss.sheets.epic.packs import battle_pack
from flagboss.sheets.layout.paper import local_paper
from flagboss.sheets.pdf import write_pdf
from flagboss.store.battles import create_battle, open_battle
from flagboss.store.database import Store
from flagboss.ui.app import draw_battle

RANDOM_EDITS = 0.02
REOPEN_AFTER = 100
"""Gestures; it then waits for a prompt, so that a half-answered procedure is compared too."""


def run(args: Namespace) -> int:
    if args.battles < 1:
        raise BadInput(f"--battles {args.battles}: it needs at least one")
    content, rng = players_content() if args.race else load_content().content, Random(args.seed)
    races = _races(content, args.race)
    events = mismatches = 0
    with TemporaryDirectory(prefix="flagboss-") as folder, closing(Store(Path(folder))) as store:
        for number in range(1, args.battles + 1):
            setup = set_up(content, *_armies(content, races, number, rng))
            battle_id = create_battle(store, EPIC, content_for(content, setup.armies), setup)
            play = open_battle(store, EPIC, battle_id, Random(rng.random()))
            for mismatch in _fight(store, battle_id, Autoplayer(play, rng, random_edits=RANDOM_EDITS)):
                mismatches += 1
                warn(f"battle {number}, {mismatch}")
            events += sum(len(step.events) for step in play.done)
        draw_battle(store, content, battle_id)
        write_pdf(battle_pack(play.state), local_paper(), Path(folder) / "battle.pdf")
    if args.json:
        write_json({"battles": args.battles, "events": events, "mismatches": mismatches})
    else:
        found = many(mismatches, "mismatch", "mismatches")
        print(
            f"Played {many(args.battles, 'battle')} of {events:,} events in all, and reopening found {found}."
        )
        print("The window was drawn and a PDF was written.")
    return int(mismatches > 0)


def _races(content: Content, names: list[str]) -> list[str]:
    """The ids of the races named. "all" is every race that has cards."""
    having = list(dict.fromkeys(card.race for card in content.cards.values() if card.listed))
    races = []
    for name in names:
        race = content.race_called(name)
        if not race and name.casefold() != "all":
            known = ", ".join(content.race(each).name for each in having)
            raise BadInput(f"--race {name}: no race is called that; try {known} or all")
        races += [race.id] if race else having
    return races


def _armies(content: Content, races: list[str], battle: int, rng: Random) -> tuple[Army, Army]:
    """The sample armies, or else random ones of the next two races in turn."""
    if not races:
        return sample_armies(content)
    first, second = (races[(2 * (battle - 1) + side) % len(races)] for side in (0, 1))
    return random_army(content, first, rng), random_army(content, second, rng)


def _fight(store: Store, battle_id: str, player: Autoplayer) -> Iterator[str]:
    """Yields a line for each time that the stored battle was not the one in play."""
    since = 0
    for _ in player.gestures():
        since += 1
        if since >= REOPEN_AFTER and player.play.request:
            since = 0
            yield from _compare(store, battle_id, player.play)
    yield from _compare(store, battle_id, player.play)


def _compare(store: Store, battle_id: str, play: Play[Battle]) -> Iterator[str]:
    reopened = open_battle(store, EPIC, battle_id, Random())
    parts = {"log": "steps", "state": "state", "prompt": "request"}
    if wrong := [name for name, part in parts.items() if getattr(play, part) != getattr(reopened, part)]:
        yield f"step {play.cursor}: reopening changes the {listed(wrong)}"
