"""One player's data folder, with short ways to fill it, look into it and break it."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from flagboss.content.editing.draft import Draft
from flagboss.content.editing.machines import add_machine
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.records import Campaign, Detail, Kill, Photo, Player, Result, Side
from flagboss.rules.campaign.story import Picture
from flagboss.rules.epic.army import Army, Group, new_pick
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.store.armies import save_army
from flagboss.store.battles import create_battle, open_battle
from flagboss.store.campaigns.photos import add_picture
from flagboss.store.campaigns.results import save_campaign, save_result
from flagboss.store.folder import DATABASE, players_files

ROOT = Path(__file__).parents[1]
JPEG = b"\xff\xd8 stands for a photograph \xff\xd9"
HOUSE_RULES = '[units.nobz]\nmove = "15cm"\n'


def set_clock(store, now):
    store.clock = lambda: now


def new_battle(store, content):
    battle_id = create_battle(store, EPIC, content, set_up(content, *sample_armies(content)))
    return battle_id, reopen(store, battle_id)


def reopen(store, battle_id):
    return open_battle(store, EPIC, battle_id, Random(1))


def gargant(play):
    return next(each for each in play.state.pieces.values() if each.name == "Gork's Boot")


def start_fire(play):
    play.act(by_hand.change_fires, who=gargant(play).id, amount=1)


def stop_in_mid_roll(play):
    """A hit on the Gargant's hull, with the aim rolled and the next roll still to come."""
    target = Target(gargant(play).id, 0, "front", 3, 2)
    play.act(take_hits, hit=Hit(1, bypass_shields=True), target=target, hits=2)
    play.roll()
    assert play.request


def paper_result(campaign, day=1, **more):
    sides = (Side(players=("Orks",), vp=40), Side(players=("Squats",), vp=25))
    return Result(campaign=campaign.id, date=date(1994, 5, day), sides=sides, winner=0, **more)


def new_campaign(store, armies=()):
    players = (Player(name="Orks", armies=armies), Player(name="Squats"))
    save_campaign(store, campaign := Campaign(name="Golgotha", players=players))
    return campaign


def add_photo(store, result_id, jpeg=JPEG):
    add_picture(store, Picture(photo := Photo(result=result_id, caption="Turn 3", width=4, height=3), jpeg))
    return photo


def army_with_own_machine(store, name="Da Big Wunz", machine="Big Stompa"):
    """The machine is made in the set in use."""
    card = add_machine(draft := Draft(store.folder), machine, like="slasher-gargant")
    draft.save()
    save_army(store, army := Army(name=name, groups=(Group(picks=(new_pick(draft.content, card),)),)))
    return army


def fill(store, content, jpeg=JPEG):
    """Something of every kind that a player owns. Returns the battle's id and the campaign."""
    orks = sample_armies(content)[0]
    save_army(store, orks)
    battle_id, play = new_battle(store, content)
    start_fire(play)
    stop_in_mid_roll(play)
    campaign = new_campaign(store, (orks.name,))
    result = paper_result(campaign, place="Ash Wastes")
    save_result(store, result, Detail(kills=(Kill(side=1, what="Colossus", titan=True),)))
    add_photo(store, result.id, jpeg)
    waiting = Result(id=battle_id, campaign=campaign.id, logged=True, finished=False, date=date(1994, 5, 8))
    save_result(store, waiting, Detail())
    store.set_setting("theme", "light")
    (store.folder / "cards").mkdir(exist_ok=True)
    (store.folder / "cards" / "house rules.toml").write_text(HOUSE_RULES)
    return battle_id, campaign


def sql(folder, statement, *values):
    """From outside the app, as a failing disk or another program would."""
    with closing(sqlite3.connect(folder / DATABASE)) as file, file:
        return file.execute(statement, values).fetchall()


def everything(folder):
    tables = [name for (name,) in sql(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    rows = {table: sql(folder, f'SELECT * FROM "{table}" ORDER BY rowid') for table in tables}
    files = players_files(folder, follow_links=True)
    return rows, {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


def scribble_on(folder, table):
    """Overwrites the first page of a table. No store may be open."""
    ((page, size),) = sql(
        folder, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", table
    )
    with (folder / DATABASE).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


def rezip(path, changes):
    """`changes` gives new bytes by entry name, or None to leave an entry out."""
    with ZipFile(path) as old:
        entries = {name: old.read(name) for name in old.namelist()} | changes
    with ZipFile(path, "w") as new:
        for name, data in entries.items():
            if data is not None:
                new.writestr(name, data)


def symlink(link, target):
    """Skips the test where links cannot be made, as on Windows outside Developer Mode."""
    with suppress(OSError):
        link.symlink_to(target, target.is_dir())
    if not link.is_symlink():
        pytest.skip("this system or account cannot make symbolic links")


def python(*args):
    """Another process, on the same data folder as the test."""
    paths = os.pathsep.join((str(ROOT / "app"), str(ROOT)))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, *map(str, args)]
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": paths}, encoding="utf-8", **pipes)


def finish(process, seconds=120):
    """Its exit status, output and errors."""
    try:
        out, errors = process.communicate(timeout=seconds)
    finally:
        process.kill()
    return process.returncode, out, errors
