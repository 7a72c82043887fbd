"""Who may join a battle. It is saved, so that every device is back in its seat after a restart."""

from secrets import compare_digest, token_urlsafe
from typing import Literal, get_args

from pydantic import BaseModel, ValidationError

from flagboss.store.database import Store
from flagboss.views.battle.sight import BOTH, SPECTATOR, Sides

Role = Literal["first", "second", "both", "spectator"]
ROLES: tuple[Role, ...] = get_args(Role)
SIDES: dict[Role, Sides] = {
    "first": frozenset({0}),
    "second": frozenset({1}),
    "both": BOTH,
    "spectator": SPECTATOR,
}
SETTING = "sharing"


def new_key() -> str:
    return token_urlsafe(16)


def same_key(ours: str, theirs: str) -> bool:
    return compare_digest(ours.encode(), theirs.encode(errors="replace"))


class Pass(BaseModel):
    """One device's own key, which outlasts the link that it came by."""

    key: str
    role: Role
    name: str


class Passes(BaseModel):
    battle: str
    port: int = 0
    links: dict[Role, str] = {}
    devices: list[Pass] = []

    def role_of(self, link: str) -> Role | None:
        return next((role for role, key in self.links.items() if same_key(key, link)), None)

    def save(self, store: Store) -> None:
        store.set_setting(SETTING, self.model_dump_json())


def passes_for(store: Store, battle: str) -> Passes:
    """Only the last shared battle's are kept, so sharing another retires them all."""
    try:
        passes = Passes.model_validate_json(store.setting(SETTING))
    except ValidationError:
        passes = Passes(battle=battle)
    if passes.battle != battle:
        passes = Passes(battle=battle, port=passes.port)
    passes.links = {role: passes.links.get(role) or new_key() for role in ROLES}
    return passes
