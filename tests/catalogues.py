"""Small made-up catalogues, laid out as NetEpic's are."""

from xml.sax.saxutils import escape, quoteattr

from flagboss.content.model.races import slug

SYSTEM = "test-system"
COSTS = {
    "points": ("pts", "52f8-db9e-3336-8db6"),
    "vp": (" VP", "points"),
    "breaks": (" Break Point", "25ab"),
}
KINDS = ("Company Card", "Support Card", "Special Card")
ABILITIES = (
    "Command",
    "Transport (2)",
    "Point Defence (3)",
    "All-Around Armour",
    "Void Shields (2)",
    "Sneaky",
    "Elite",
    "Fearless",
    "Regeneration",
    "Wounds : 3",
    "Ignores Cover",
    "Holofields",
)


def tag(kind, *inside, **attributes):
    written = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{kind}{written}>{''.join(inside)}</{kind}>\n"


def profile(name, kind, figures):
    listed = (tag("characteristic", escape(text), name=figure) for figure, text in figures.items())
    return tag("profile", tag("characteristics", *listed), id=slug(name), name=name, typeName=kind)


def unit(name, kind="Infantry", weapons="None", move="10cm", save="N/A", caf="+1", morale="3+", note=""):
    figures = {"Type": kind, "Move": move, "Save": save, "CAF": caf, "Weapons": weapons, "Morale": morale}
    return profile(name, "Unit", figures | {"Special Rules": note})


def gun(name, reach, shooting):
    return profile(name, "Titan Weapons", {"Range": reach, "Shooting Profile": shooting, "Special Rules": ""})


def limited(count):
    least, most = count if isinstance(count, tuple) else (count, count)
    given = ((kind, value) for kind, value in (("min", least), ("max", most)) if value is not None)
    return tag("constraints", *(tag("constraint", type=kind, value=n, scope="parent") for kind, n in given))


def entry(name, *children, count=None, has=(), kind="", entry_id="", element="selectionEntry", **costs):
    """`has` names its profiles and abilities. `count` is a number, or its least and most."""
    priced = (tag("cost", name=COSTS[key][0], typeId=COSTS[key][1], value=n) for key, n in costs.items())
    return tag(
        element,
        limited(count),
        tag("infoLinks", *(tag("infoLink", name="Out of date", targetId=slug(each)) for each in has)),
        tag("categoryLinks", tag("categoryLink", targetId=slug(kind), primary="true") if kind else ""),
        tag("selectionEntries", *children),
        tag("costs", *priced),
        id=entry_id or f"entry-{slug(name)}",
        name=name,
        type="upgrade",
    )


def model(name, count=1, *abilities, **more):
    return entry(name, count=count, has=(name, *abilities), **more)


def group(name, count, *options):
    return entry(name, *options, count=count, element="selectionEntryGroup")


def link(name, count=None):
    return tag("entryLink", limited(count), name=name, targetId=f"entry-{slug(name)}")


def document(root, name, *parts, revision=1, **more):
    namespace = f"http://www.battlescribe.net/schema/{root}Schema"
    top = tag(root, *parts, name=name, revision=revision, xmlns=namespace, **more)
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{top}'.encode()


def catalogue(name, cards, profiles, revision=1):
    parts = tag("selectionEntries", *cards), tag("sharedProfiles", *profiles)
    return document("catalogue", name, *parts, revision=revision, id=f"cat-{slug(name)}", gameSystemId=SYSTEM)


def game_system(revision=1, lance_points=75):
    rules = (
        tag("rule", tag("description", f"What {each} does."), id=slug(each), name=each) for each in ABILITIES
    )
    return document(
        "gameSystem",
        "NetEpic Trial",
        tag("profileTypes", tag("characteristicType", name="CAF")),
        tag("categoryEntries", *(tag("categoryEntry", id=slug(each), name=each) for each in KINDS)),
        tag("sharedRules", *rules),
        tag(
            "sharedSelectionEntries",
            entry("Sun Lance", has=["Sun Lance"], points=lance_points, vp=1),
            entry("Dart Rack", has=["Dart Rack"], points=25, vp=0.25),
            entry("Big Claw", has=["Big Claw"], points=25, vp=0.25),
        ),
        tag(
            "sharedProfiles",
            gun("Sun Lance", "75cm", "Narrow : 1d 2+ (-4)\nWide : 6BP 4+ (0)"),
            gun("Dart Rack", "50cm", "4d 5+ (0)"),
            gun("Big Claw", "Close Combat Only", "N/A"),
        ),
        revision=revision,
        id=SYSTEM,
    )


PROFILES = (
    unit("Ranger", weapons="Long Rifles : 50cm, 2d 5+ (-1)"),
    unit("Marshal", morale="N/A", caf="3+", weapons="Close Combat Only"),
    unit("Mule", "Vehicle", move="25xm", save="4+", morale="N/A"),
    unit("Crawler", "Vehicle", "Hum Gun : 60cm, See Special Rules", save="3+, 6+ Fixed", morale="4+"),
    unit("Strider", "Titan", "Choose three", save="See template", caf="+9", note="3 Void Shields"),
    unit("Land Fort", "Praetorian", "Siege Gun : 100cm, 8BP 3+ (-2)", save="See template"),
)
STRIDER_WEAPONS = (
    group("Strider Arm Weapons", 2, link("Sun Lance"), link("Dart Rack"), link("Big Claw")),
    group("Strider Carapace Weapons", (None, 1), link("Dart Rack")),
)


def rangers(revision=1, company="Ranger Company", points=600, scouts=True):
    transport = group(
        "HQ Transport", 1, model("Mule", (None, 1)), model("Crawler", (None, 1), points=50, vp=1)
    )
    cards = [
        entry(
            company,
            entry("Company HQ", model("Marshal", 1, "Command"), transport, count=1),
            entry("Ranger Platoon", model("Ranger", 6, "Sneaky"), model("Mule", 3, "Transport (2)"), count=2),
            kind="Company Card", entry_id="company", points=points, vp=6, breaks=10,
        ),
        entry(
            "Outer Rim - Crawlers, Heavy",
            model("Crawler", (2, 4), "All-Around Armour", "Point Defence (3)"),
            kind="Support Card", points=200, vp=2, breaks=9,
        ),
        entry("Strider", *STRIDER_WEAPONS, has=["Strider"], kind="Special Card", points=250, vp=2.5),
        entry(
            "Strider Pack",
            entry("Striders", entry("Strider", *STRIDER_WEAPONS, has=["Strider"]), count=2),
            kind="Company Card", points=450, vp=4.5,
        ),
        entry("Land Fort", model("Land Fort", 1, "Void Shields (2)"), kind="Special Card", points=400, vp=4),
    ]  # fmt: skip
    if scouts:
        cards.append(
            entry("Scout Patrol", model("Ranger", 4, "Sneaky"), kind="Support Card", points=100, vp=1)
        )
    return catalogue("Star Rangers", cards, PROFILES, revision)


def orks():
    """One card that the rulebook has, one that it lacks, and a Gargant with a new weapon and an old."""
    arms = group("Arm Weapons", 2, link("Dart Rack"), entry("Ripper Fist", has=["Big Claw"], points=5))
    cards = [
        entry("Goff Clan", model("Ranger", 3), kind="Company Card", points=1, vp=1),
        entry("Goff Rock Lobbas", model("Crawler", 3), kind="Support Card", points=150, vp=2, breaks=2),
        entry("Great Gargant", arms, has=["Great Gargant"], kind="Special Card", points=1, vp=1),
    ]
    return catalogue("Orks", cards, [*PROFILES, unit("Great Gargant", "Titan")])


def marines():
    """A Titan that we ship, with a weapon that we know and one that we do not."""
    arms = group("Arm Weapons", 2, link("Dart Rack"), entry("Volcano Cannon", has=["Sun Lance"], points=110))
    carapace = group("Carapace Weapons", (None, 1), link("Dart Rack"))
    reaver = entry(
        "Reaver Titan", arms, carapace, has=["Reaver Titan"], kind="Special Card", points=300, vp=3
    )
    return catalogue("Space Marines", [reaver], [unit("Reaver Titan", "Titan")])


def saved(folder, **files):
    """Writes files, whose last underscore stands for the dot, and gives their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / ".".join(name.rsplit("_", 1)) for name in files]
    for path, data in zip(paths, files.values(), strict=True):
        path.write_bytes(data)
    return paths
