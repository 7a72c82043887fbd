"""Reads a log once for what a report needs: how each model died, and how each turn began and ended."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from flagboss.rules.core.events import Event, Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.play import Play
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkPlaced, ModelLost
from flagboss.rules.epic.battle.state import Battle, Machine
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.story.incidents import Incident, incident

Manner = Literal["shot", "melee", "fire", "blast", "unknown"]
MELEE_ACTIONS = ("fight", "engage", "fall_in_combat", "fight_it_out")


@dataclass(frozen=True)
class Death:
    who: str
    model: int
    by: str
    turn: int
    order: int
    """Its place in the log."""
    manner: Manner = "unknown"
    weapon: str = ""
    location: str = ""
    """The name of the part of a machine whose damage led to it."""
    fires: int = 0


class Sentence(NamedTuple):
    order: int
    text: str


@dataclass
class Turn:
    before: Battle
    after: Battle
    deaths: list[Death] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)


@dataclass
class _Scene:
    """What one procedure has done so far."""

    melee: bool = False
    weapons: dict[str, str] = field(default_factory=dict)
    """What each unit last fired."""
    struck: dict[str, str] = field(default_factory=dict)
    """The location where each machine last took damage."""
    burning: set[str] = field(default_factory=set)
    """The machines that have had a result on their Fire Table."""
    fallen: set[str] = field(default_factory=set)


def read_turns(play: Play[Battle]) -> dict[int, Turn]:
    """By number. A model that was put back did not die, and a kill goes to whoever was last credited."""
    battle, order = play.states[0], 0
    turns = {0: Turn(battle, battle)}
    scenes: dict[int, _Scene] = defaultdict(_Scene)
    deaths: dict[tuple[str, int], Death] = {}
    for step in play.done:
        scene = scenes[step.run]
        scene.melee |= step.action in MELEE_ACTIONS
        for event in step.events:
            order += 1
            _follow(scene, battle, event)
            if isinstance(event, ModelLost) and event.model not in battle.pieces[event.who].lost:
                deaths[event.who, event.model] = _death(scene, battle, event, order)
                scene.fallen.add(event.who)
            elif isinstance(event, Said) and (told := incident(battle, event, order)):
                turns[battle.turn].incidents.append(told)
            battle = event.apply(battle)
            turns.setdefault(battle.turn, Turn(battle, battle)).after = battle
    for kill in battle.kills:
        death = deaths[kill.who, kill.model]
        turns[death.turn].deaths.append(_credited(death, kill.by))
    return turns


def _credited(death: Death, by: str) -> Death:
    if by != death.by:
        death = replace(
            death, by=by, weapon="", manner="unknown" if death.manner == "blast" else death.manner
        )
    # With no killer, only the phase would suggest that it fell in a fight.
    return replace(death, manner="unknown") if death.manner == "melee" and not by else death


def _follow(scene: _Scene, battle: Battle, event: Event) -> None:
    if isinstance(event, MarkPlaced) and Key(event.key).kind == marks.FIGHTS:
        scene.melee = True
    if not isinstance(event, Said) or not event.about or event.about[0] not in battle.pieces:
        return
    # Shots and damage results are stored only as lines of the log, which begin with the unit's name.
    piece = battle.pieces[event.about[0]]
    line = event.text.removeprefix(piece.name)
    if line.startswith((" fires ", " fire ")):
        fired = (gun.fires_as.name for gun in guns(battle.content, piece))
        weapon = max((name for name in fired if line.split(" ", 2)[2].startswith(name)), key=len, default="")
        scene.weapons[piece.id] = weapon.partition(":")[0]
    if isinstance(piece, Machine):
        for location in piece.card.locations:
            if line.startswith(f"’s {location.name.lower()}: "):
                scene.struck[piece.id] = location.name
        rows = battle.content.tables[piece.card.fire_table].rows if piece.card.fire_table else ()
        if any(line.startswith(f": {row.title}") for row in rows):
            scene.burning.add(piece.id)


def _death(scene: _Scene, battle: Battle, lost: ModelLost, order: int) -> Death:
    piece = battle.pieces[lost.who]
    manner: Manner = "unknown"
    if lost.who in scene.burning:
        manner = "fire"
    elif lost.by != lost.who and lost.by in scene.fallen and battle.pieces[lost.by].destroyed:
        manner = "blast"
    elif lost.by in scene.weapons:
        manner = "shot"
    elif scene.melee or battle.phase == "close-combat":
        manner = "melee"
    return Death(
        lost.who,
        lost.model,
        lost.by,
        battle.turn,
        order,
        manner,
        weapon=scene.weapons.get(lost.by, ""),
        location=scene.struck.get(lost.who, ""),
        fires=piece.fires if isinstance(piece, Machine) else 0,
    )
