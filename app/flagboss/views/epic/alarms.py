"""What a step did that deserves a flash."""

from flagboss.rules.epic.battle.state import Battle, Machine, Piece

GRAVEST_FIRST = ("danger", "fire", "accent", "shield")


def alarm(before: Battle, after: Battle) -> str:
    """The tone of the gravest harm done: a kill, a fire, other damage, or a shield down. Else nothing."""
    tones = {
        _harm(old, new)
        for who, new in after.pieces.items()
        if (old := before.pieces.get(who, new)) is not new
    }
    return next((tone for tone in GRAVEST_FIRST if tone in tones), "")


def _harm(old: Piece, new: Piece) -> str:
    if new.destroyed and not old.destroyed:
        return "danger"
    if not isinstance(old, Machine) or not isinstance(new, Machine):
        return ""
    if new.fires > old.fires:
        return "fire"
    if (
        new.wrecked - old.wrecked
        or new.lost - old.lost
        or any(bonus > old.bonus(at) for at, bonus in new.bonuses)
    ):
        return "accent"
    return "shield" if new.shields < old.shields else ""
