"""What a seat remembers of the attack or the fight that it has on show."""

from dataclasses import dataclass, replace

from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.steps import Step
from flagboss.rules.epic.battle.state import Battle, Formation, Machine, Piece
from flagboss.rules.epic.combat.fights import commonest, fight
from flagboss.rules.epic.combat.mob_fights import engage, fight_it_out
from flagboss.rules.epic.registry import UNAIMED
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.body_count import shoot_dead
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.transports.aboard import exposed_like
from flagboss.rules.epic.turn.orders import guns_to_fire

ATTACK, FIGHT = "attack", "fight"
"""The names of the two pages."""
SHOTS = (stored_name(fire), stored_name(shoot_dead))
FIGHTS = (stored_name(fight), stored_name(engage), stored_name(fight_it_out))


@dataclass(frozen=True)
class Clash:
    """Two units on one page."""

    who: str
    foe: str
    """Empty while the foe of a fight is being picked."""
    lost_before: tuple[tuple[str, int], ...] = ()
    """The models that were lost when the page opened, which its tally leaves out."""
    kinds: tuple[int, int] = (0, 0)
    """For each unit, a model of the kind that the dead are counted from."""
    in_contact: tuple[int, int] = (0, 0)
    """How many of each fight; 0 for all."""

    @property
    def units(self) -> tuple[str, str]:
        return self.who, self.foe

    def fallen(self, piece: Piece) -> list[int]:
        """Its models that have been lost since the page opened."""
        return [model for model in piece.lost if (piece.id, model) not in self.lost_before]

    def counted(self, piece: Piece) -> int:
        """A model of the kind that its dead are counted from: a standing one, while there is any."""
        chosen = self.kinds[0 if piece.id == self.who else 1]
        return (exposed_like(piece, chosen) or piece.standing_like(chosen) or (chosen,))[0]

    def with_kind(self, who: str, model: int) -> "Clash":
        return replace(self, kinds=(model, self.kinds[1]) if who == self.who else (self.kinds[0], model))


@dataclass(frozen=True)
class LastShot:
    """The shot that this seat fired last, so that the next weapon can be offered at the same target."""

    shot: Shot
    target: Target
    step: int
    """How many steps the battle had before it."""

    def next_shot(self, battle: Battle) -> Shot | None:
        """The firer's next shot at this target; None if it has no gun left, or the target is gone."""
        foe = battle.pieces.get(self.target.who)
        if not foe or foe.destroyed or (isinstance(foe, Machine) and self.target.model in foe.lost):
            return None
        # The rest of a formation that split its fire comes before its other weapons.
        guns = sorted(
            next_guns(battle, battle.pieces[self.shot.firer]), key=lambda gun: gun.key != self.shot.gun
        )
        return with_gun(self.shot, guns[0]) if guns else None


def clash(battle: Battle, who: str, foe: str) -> Clash:
    lost = tuple((each, model) for each in (who, foe) for model in sorted(battle.pieces[each].lost))
    return Clash(who, foe, lost, (commonest(battle.pieces[who]).model, commonest(battle.pieces[foe]).model))


def begun_in(step: Step, before: Battle) -> tuple[str, Clash] | None:
    """The page and the units of the attack on a formation, or the fight between two, that a step began."""
    if step.action in SHOTS and step.args:
        page, who, foe = ATTACK, step.args["shot"]["firer"], step.args["target"]["who"]
    elif step.action in FIGHTS and isinstance(before.pieces.get(step.args.get("who", "")), Formation):
        page, who, foe = FIGHT, step.args["who"], step.args.get("foe", "")
    else:
        return None
    return (page, clash(before, who, foe)) if isinstance(before.pieces.get(foe), Formation) else None


def next_guns(battle: Battle, firer: Piece) -> list[Gun]:
    """The guns that it could turn on a target now, with limited ones last."""
    aimed = (gun for gun in guns_to_fire(battle, firer) if gun.fires_as.fire_mode not in UNAIMED)
    return sorted(aimed, key=lambda gun: bool(gun.shots))


def with_gun(shot: Shot, gun: Gun) -> Shot:
    """Another weapon at the same target, whose cover and facing still hold."""
    return Shot(shot.firer, gun.key, cover=shot.cover, facing=shot.facing)
