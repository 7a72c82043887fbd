"""One short battle, told in full. After changing a rule or its words, read the new story and keep it:

FLAGBOSS_RETELL=1 pytest tests/rules/epic/test_golden_battle.py
"""

import os
from pathlib import Path
from random import Random

from flagboss.exchange.army_text import read_army_text
from flagboss.rules.core.events import Rolled, Said
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.game import unsaved_battle

STORY = Path(__file__).with_name("golden_battle.txt")
ORKS = """Army: Da Raiders
Goff Clan
  Kustom Kannon Speedsta
  Slasher Gargant "Toof Rattla": Deth Kanon, Ripper Fist, Snapper, Gork Head"""
SQUATS = """Army: The Gate Watch
Warrior Brotherhood
  Leviathan "Hearth of Stone"
  Termite Detachment
  Robot Detachment"""
SEED = 19


def told(play):
    for event in (event for step in play.done for event in step.events):
        if isinstance(event, Rolled):
            yield f"    {event.title} → {event.result}"
        elif isinstance(event, Said):
            yield f"\n== {event.text}" if event.weight == "heading" else event.text


def test_a_short_battle_reads_as_it_did(content):
    play = unsaved_battle(
        content, read_army_text(ORKS, content), read_army_text(SQUATS, content), Random(SEED)
    )
    Autoplayer(play, Random(SEED), turns=3).fight()
    story = "\n".join(told(play)) + "\n"
    if os.environ.get("FLAGBOSS_RETELL"):
        STORY.write_text(story, encoding="utf-8")
    assert story == STORY.read_text(encoding="utf-8")
