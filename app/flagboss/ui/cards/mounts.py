"""A machine's mounts: the arc of each, and the weapons that it can take at what price."""

from collections.abc import Iterator
from functools import partial

from flagboss.content.editing.machines import MachineDraft
from flagboss.content.loading.card_file import Entry
from flagboss.content.model.figures import SOURCE_MARKS
from flagboss.ui.cards.captions import caption
from flagboss.ui.cards.entries import POINTS_STEP, edit_entry, fixed_weapons, pick_weapon
from flagboss.ui.cards.form import Form, number_box, removable, switch
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Grow, Node, Panel, Row, Sized, Text, choices, section

ARCS = ("90° forward", "180° forward", "180° left", "180° right", "180° rear", "360°")
MOST_PENALTY = 6


def mounts(shell: Shell, machine: MachineDraft) -> Node:
    card = Form(machine.draft, "datacards", machine.id)
    bare = (each for each in machine.parts("locations") if not machine.part("mounts", each["id"]))
    more = [
        Button(
            each["name"],
            icon="plus",
            name=f"Mount a weapon on {each['name']}",
            on_tap=partial(_pick, shell, machine, each["id"]),
        )
        for each in bare
    ]
    return Column(
        section(
            card.marked("Mounts, where a weapon can be shot off", "mounts"),
            (_mount(shell, machine, each) for each in machine.parts("mounts")),
        ),
        bool(more) and section("Mount a weapon on", Flow(more, gap=4)),
        fixed_weapons(shell, Form(machine.draft, "units", machine.unit)),
        gap=14,
    )


def _pick(shell: Shell, machine: MachineDraft, mount_id: str) -> None:
    pick_weapon(shell, machine.draft, partial(machine.offer, mount_id))


def _mount(shell: Shell, machine: MachineDraft, mount: Entry) -> Node:
    change, name = partial(machine.change_part, "mounts", mount["id"]), mount["name"]
    arcs = choices(
        {arc: arc for arc in (*ARCS, mount["arc"])}, mount["arc"], lambda arc: change(arc=arc), f"{name} arc"
    )
    required = bool(mount.get("required"))
    return Panel(
        Row(
            Grow(Text(name, "heading")),
            switch("Never empty", required, lambda on: change(required=on), f"{name}: never empty"),
            Button(
                "Weapon",
                icon="plus",
                name=f"{name}: add a weapon",
                on_tap=partial(_pick, shell, machine, mount["id"]),
            ),
            gap=4,
        ),
        Flow(arcs, gap=4),
        _options(shell, machine, mount),
    )


def _options(shell: Shell, machine: MachineDraft, mount: Entry) -> Iterator[Node]:
    content = machine.draft.content
    solid = machine.locations.get(mount["id"], {}).get("solid")
    for option in mount["options"]:
        if weapon := content.weapons.get(option["weapon"]):
            of = f", {mount['name']}"
            edit = partial(edit_entry, shell, machine.draft, "weapons", weapon.id)
            price = number_box(
                f"Price of {weapon.name}{of}",
                option.get("points", 0),
                partial(machine.price, weapon.id),
                POINTS_STEP,
            )
            yield Row(
                Grow(
                    removable(
                        weapon.name,
                        caption(content, weapon),
                        edit,
                        partial(machine.withdraw, mount["id"], weapon.id),
                        of,
                    )
                ),
                Sized(price, 176),
                Sized(Text(f"pts{SOURCE_MARKS[option['source']]}", "small", "quiet"), 32),
            )
            # Only a head, which is there without its weapon, is likely to have these.
            if solid or option.get("carries") or option.get("save_penalty"):
                yield _extras(shell, machine, mount["id"], option, weapon.name)


def _extras(shell: Shell, machine: MachineDraft, mount_id: str, option: Entry, name: str) -> Node:
    """The second weapon that comes with it, and what it takes off its location's save."""
    change = partial(machine.change_option, mount_id, option["weapon"])
    if carried := machine.draft.content.weapons.get(option.get("carries", "")):
        words, icon, verb = f"With {carried.name}", "close", "remove its"
        tap = partial(change, carries="")
    else:
        words, icon, verb = "A second weapon", "plus", "add a"
        tap = partial(pick_weapon, shell, machine.draft, lambda weapon: change(carries=weapon))
    second = Button(words, icon=icon, flat=True, name=f"{name}: {verb} second weapon", on_tap=tap)
    penalty = option.get("save_penalty", 0)

    def step(icon: str, word: str, by: int) -> Node:
        return Button(
            icon=icon,
            name=f"{name}: save worse by: {word}",
            enabled=abs(penalty + by) <= max(MOST_PENALTY, abs(penalty)),
            on_tap=partial(change, save_penalty=penalty + by),
        )

    label, value = Text("Save worse by", "small", "quiet"), Text(str(penalty), "heading", align="centre")
    worse = Row(label, step("minus", "less", -1), Sized(value, 30), step("plus", "more", 1), gap=4)
    return Flow(second, worse, gap=16)
