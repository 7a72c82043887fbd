"""Whether it is the moment for something. With the phases off, it always is."""

from flagboss.rules.epic.battle.state import PHASES, Battle


def is_time_for(battle: Battle, phase: str) -> bool:
    return battle.phase == phase or (battle.turn > 0 and not battle.phases_on)


def mistimed(battle: Battle, phase: str) -> str:
    """A note for the log on something done outside its phase. Anything goes during set-up."""
    if not battle.turn or is_time_for(battle, phase):
        return ""
    return f" (against the rules: only in {PHASES[phase].lower()})"
