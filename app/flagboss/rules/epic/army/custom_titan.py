"""The stand-in hit template that every custom Titan gets. Its tables are in titan-tables.toml."""

from collections.abc import Sequence

from flagboss.content.model.datacards import Datacard, Location, Mount, Option, View

WEAPON_MOUNTS = (
    ("right-arm", "Right arm", "R arm", "180° right"),
    ("left-arm", "Left arm", "L arm", "180° left"),
    ("right-carapace", "Right carapace", "R top", "360°"),
    ("left-carapace", "Left carapace", "L top", "360°"),
)

# Each as the firer sees it; the other side is the left one in a mirror.
FRONT = (
    ".         right-carapace hull left-carapace .       ",
    "right-arm hull           head hull          left-arm",
    ".         right-leg      hull left-leg      .       ",
    ".         right-leg      .    left-leg      .       ",
)
LEFT = (
    ".        left-carapace .      ",
    "head     hull          reactor",
    "left-arm left-leg      .      ",
    ".        left-leg      .      ",
)
REAR = (
    ".        left-carapace hull    right-carapace .        ",
    "left-arm hull          reactor hull           right-arm",
    ".        left-leg      hull    right-leg      .        ",
    ".        left-leg      .       right-leg      .        ",
)


def titan_datacard(plain: Datacard, weapons: Sequence[str]) -> Datacard:
    """`plain` with a template, and `weapons` on mounts where they can be shot off."""
    armed = WEAPON_MOUNTS[: len(weapons)]
    empty = {mount[0] for mount in WEAPON_MOUNTS[len(weapons) :]}
    locations = (
        Location(id="head", name="Head", short="Head", save=2, table="titan-head"),
        Location(id="hull", name="Hull", short="Hull", save=1, rear_save=3, table="titan-hull"),
        Location(id="reactor", name="Reactor", short="Reactor", save=3, table="titan-reactor"),
        Location(id="right-leg", name="Right leg", short="R leg", save=2, table="titan-leg", leg=True),
        Location(id="left-leg", name="Left leg", short="L leg", save=2, table="titan-leg", leg=True),
        *(
            Location(id=at, name=name, short=short, save=3, table="weapon-damage")
            for at, name, short, _ in armed
        ),
    )
    mounts = tuple(
        Mount(id=at, name=name, arc=arc, required=True, options=(Option(weapon=weapon, source="player"),))
        for (at, name, _, arc), weapon in zip(armed, weapons, strict=True)
    )

    def view(view_id: str, name: str, rows: Sequence[str]) -> View:
        squares = (" ".join("." if square in empty else square for square in row.split()) for row in rows)
        return View(id=view_id, name=name, rows=tuple(squares))

    right = [" ".join(reversed(row.replace("left", "right").split())) for row in LEFT]
    views = (
        view("front", "Front", FRONT),
        view("left", "Left side", LEFT),
        view("right", "Right side", right),
        view("rear", "Rear", REAR),
    )
    sources = dict.fromkeys(("locations", "views", "mounts"), "stand-in")
    return plain.model_copy(
        update={"locations": locations, "mounts": mounts, "views": views, "sources": sources}
    )
