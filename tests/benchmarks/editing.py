"""Times taps in the card editor, and in the army builder at 45,000 points. Prints JSON."""

import json

from flagboss.exchange.files import sample_armies
from flagboss.rules.core.ids import new_id
from flagboss.rules.epic.army import Army
from flagboss.store.armies import save_army
from tests.benchmarks.taps import Stopwatch, opened, wait
from tests.finger import Finger

HUGE = "The great muster"
COPIES = 10
"""Of a sample army of 4,500 points."""
HUGE_TAPS = """
Points limit: more, Points limit: less, Add Thudd, Add Robot, Take out Thudd, Undo, Redo, Special,
Add Colossus, Old Grudge, Fit out, Done, Done, Companies, Add Guild Biker, Support, Add Iron Eagle,
Add Overlord, Add cards to Grand Battery, Add Rapier, Take out Rapier, Undo, Undo, Redo, Redo
"""
EDITOR_TAPS = """
Own cards, Edit Great Gargant, Carries: more, Carries: less, Points: more, Shields: Void, Undo,
Locations, Location: Right arm, Save: 4+, Location: Hull, Save: 3+,
Hits and saves, Row 3 column 2, This square: 5+, View: Rear, Row 4 column 3, This square: 2+, Both halves,
Row 2 column 2, Every square: 5+, Row 1 column 2, Place: Head, This square: 4+, Across: more, Across: less,
Weapons, Battle Cannon Head: save worse by: more, Battle Cannon Head: save worse by: less,
Tables, Edit Belly Gun, Row 3, Row 2, Dice: 2D6, Undo, Redo, Undo, Back,
Edit Hull, Add a row, Range 1: end later, Row 1, Undo, Undo, Back, Undo, Undo, Redo, Redo, Back,
Edit Colossus, Carries: more, Shields: more, Shields: less, Points: more, Points: less, Hits and saves,
Weapons, Back, Army cards, Next page, Edit, Points: more, VP: more, Back, Weapons, Data sheets,
House rules, NetEpic shields, Back
"""


def names(taps):
    return [name.strip() for name in taps.split(",")]


def from_home(shell, *taps):
    """Goes somewhere untimed, and returns a finger that times its taps."""
    shell.back(1)
    wait(1000)
    Finger(shell).tap(*taps)
    return Stopwatch(shell)


def huge_army(content):
    sample = sample_armies(content)[1]
    groups = [group.model_dump() for group in sample.groups * COPIES]
    for group in groups:
        for fit in (fit for pick in (group["lead"], *group["picks"]) for fit in pick["machines"]):
            fit["id"] = new_id()
    return Army(name=HUGE, limit=50_000, groups=groups)


def huge_builder(shell):
    save_army(shell.store, huge_army(shell.content))
    finger = from_home(shell, "Armies")
    finger.tap(HUGE, *names(HUGE_TAPS) * 2)
    return finger.times


def card_editor(shell):
    """With battles in progress, which the editor compares its cards with."""
    finger = from_home(shell)
    finger.tap(*names(EDITOR_TAPS))
    return finger.times


def measure(application):
    shell = opened(application)
    print(json.dumps({"huge": huge_builder(shell), "editor": card_editor(shell)}))
    shell.close()
    return 0
