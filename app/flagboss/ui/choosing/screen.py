"""Chooses a file to open, or a folder and a name to save under."""

# Unlike Path.is_dir, os.path.isdir answers for a folder that may not be looked at.
# ruff: noqa: PTH112

import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.files.names import FORBIDDEN
from flagboss.files.saving import explained
from flagboss.rules.core.words import listed, many
from flagboss.ui.choosing.folders import Entry, Location, entries_in, locations, name_of, size_in_words
from flagboss.ui.kit.keyboard import put_keyboard_away
from flagboss.ui.pager import paginate
from flagboss.ui.window.places import ChooseFile
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import (
    PAD,
    TOUCH,
    Button,
    Column,
    Field,
    Flow,
    Grid,
    Grow,
    Node,
    Row,
    Sized,
    Tall,
    Text,
    empty,
    no_match,
    section,
)

PAGE = 40
SEARCH_FROM = 16
"""A folder with this many entries gets a search box."""
CRUMBS = 4
ROW_HEIGHT = 60
WATCH_MS = 1500
"""How often to look for a stick that has been plugged in or pulled out."""


class FileChooserScreen(Screen):
    side_share = 0.25

    def __init__(
        self, shell: Shell, wanted: ChooseFile, find_locations: Callable[[], list[Location]] = locations
    ) -> None:
        super().__init__(shell)
        self.wanted, self._find_locations = wanted, find_locations
        self.locations = find_locations()
        self.suffixes = tuple(re.findall(r"\*(\.\w+)", wanted.kinds.lower()))
        self.name = wanted.save_as
        self.new_folder: str | None = None
        """The name being typed for one."""
        self.clash: Path | None = None
        """The file that the player is being asked about replacing."""
        self.chosen: Path | None = None
        self._go(wanted.folder if os.path.isdir(wanted.folder) else self.locations[0].folder)
        self._watch = QTimer(self, interval=WATCH_MS)
        self._watch.timeout.connect(self.look_for_sticks)
        self._watch.start()

    def title(self) -> str:
        return self.wanted.title

    def tools(self) -> list[Node]:
        above = self.folder.parent
        can_go_up = above != self.folder and any(above.is_relative_to(each.folder) for each in self.locations)
        up = partial(self._go, above)
        tools: list[Node] = [
            Button(icon="arrow", under="Up", name="Up a folder", on_tap=up, enabled=can_go_up)
        ]
        if self.wanted.save_as:
            tools.append(Button(icon="plus", under="New folder", on_tap=partial(self._name_folder, "")))
        return tools

    def side(self) -> Node | None:
        return section("Places", map(self._location, self.locations)) if self.wide else None

    def body(self) -> Node:
        offered = [each for each in self.entries if self.show_all or self._fits(each)]
        found = [each for each in offered if self.search.strip().casefold() in each.path.name.casefold()]
        shown, pager = paginate(len(found), PAGE, self.at, self._turn)
        rows = Grid(map(self._row, found[shown]), least=300, most=2)
        search = Field(self.search, name="Search", placeholder="Search this folder", on_change=self._find)
        others = len(self.entries) - len(offered)
        return Column(
            not self.wide and Grid(map(self._location, self.locations), least=170),
            self._crumbs(),
            len(offered) >= SEARCH_FROM and search,
            rows if found else no_match(self.search) if offered else self._nothing(),
            pager,
            others > 0
            and Flow(
                Button(f"Show {many(others, 'other file')}", icon="eye", flat=True, on_tap=self._show_others),
                centre=True,
            ),
        )

    def footer(self) -> Node | None:
        if self.clash:
            return self._question(self.clash)
        if self.new_folder is not None:
            name = "The new folder's name"
            return Row(
                Grow(Field(self.new_folder, name=name, placeholder=name, on_change=self._name_folder)),
                Button("Cancel", on_tap=self.escape),
                Button("Make it", icon="folder", solid=True, on_tap=self._make_folder),
            )
        if not self.wanted.save_as:
            return None
        return Row(
            Grow(Field(self.name, name="File name", placeholder="File name", on_change=self._rename)),
            Button("Save here", icon="save", solid=True, on_tap=self._save),
        )

    def escape(self) -> None:
        if self.clash or self.new_folder is not None:
            self.clash = self.new_folder = None
        else:
            self.shell.dismiss()

    def leave(self) -> None:
        self._watch.stop()
        self.wanted.then(self.chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            typing_name = self.foot.isAncestorOf(self.focusWidget())
            put_keyboard_away(self.shell)
            if typing_name and not self.clash:
                self.shell.run(self._save if self.new_folder is None else self._make_folder)
        else:
            super().keyPressEvent(event)

    def look_for_sticks(self) -> None:
        before, self.locations = self.locations, self._find_locations()
        if self.locations != before:
            if any(self.folder.is_relative_to(each.folder) for each in before if each not in self.locations):
                self._go(self.locations[0].folder)
            self.shell.refresh()

    @property
    def _here(self) -> Location:
        """The nearest location that holds the folder."""
        holding = [each for each in self.locations if self.folder.is_relative_to(each.folder)]
        return max(holding, key=lambda each: len(each.folder.parts), default=self.locations[-1])

    def _location(self, location: Location) -> Node:
        return Button(
            location.name,
            sub=location.note,
            icon=location.icon,
            on=location == self._here,
            left=True,
            lines=1,
            on_tap=partial(self._go, location.folder),
        )

    def _crumbs(self) -> Node:
        """The way from the location to the folder, with a button for each of the last few steps."""
        here = self._here
        steps = [each for each in (self.folder, *self.folder.parents) if each.is_relative_to(here.folder)]
        names = {each: name_of(each) for each in steps} | {here.folder: here.name}

        def crumb(folder: Path) -> tuple[Node, Node]:
            name, go = names[folder], partial(self._go, folder)
            return Button(name, name=f"Up to {name}", flat=True, lines=1, on_tap=go), Text("/", tone="quiet")

        # As high as a button even with none, so that the rows below stay put.
        inset = Sized(Tall(Column(), TOUCH), PAD)
        last = Text(names.get(self.folder, ""), "heading", lines=1)
        return Flow(map(crumb, reversed(steps[1:CRUMBS])), inset, last, gap=0)

    def _fits(self, entry: Entry) -> bool:
        name = entry.path.name.lower()
        return not name.startswith(".") and (entry.is_folder or name.endswith(self.suffixes or ""))

    def _row(self, entry: Entry) -> Node:
        row = partial(Button, name_of(entry.path), left=True, tall=ROW_HEIGHT)
        if entry.is_folder:
            return row(icon="folder", tone="accent", on_tap=partial(self._go, entry.path))
        about = size_in_words(entry.size)
        # A damaged stick can give any date.
        with suppress(ValueError, OverflowError, OSError):
            when = datetime.fromtimestamp(entry.changed)
            about = f"{when.day} {when:%b %Y, %H:%M} · {about}"
        take = (
            partial(self._rename, entry.path.name)
            if self.wanted.save_as
            else partial(self._choose, entry.path)
        )
        return row(icon="file", sub=about, on_tap=take)

    def _nothing(self) -> Node:
        if self.fault:
            return empty("This folder cannot be opened", f"{self.fault}. Try another place.")
        if self.wanted.save_as:
            return empty("Nothing like it here yet", "Check the name below, and save it.")
        endings = f"Looking for {listed(self.suffixes)} files. " if self.suffixes else ""
        return empty("Nothing to open here", f"{endings}Try another place, or plug in a USB stick.")

    def _question(self, clash: Path) -> Node:
        words = Text(f"‘{name_of(clash)}’ is already here. Replace it?", "strong", lines=2, icon="warning")
        answers = (
            Button("Cancel", on_tap=self.escape),
            Button("Replace", icon="bin", tone="danger", on_tap=partial(self._choose, clash)),
            # Where Save was, so that a second tap loses nothing.
            Button("Keep both", solid=True, on_tap=partial(self._keep_both, clash)),
        )
        return Row(Grow(words), answers) if self.wide else Column(words, Grid(answers, least=100, most=3))

    def _go(self, folder: Path) -> None:
        self.folder, self.search, self.show_all = folder, "", False
        self.clash = self.new_folder = None
        try:
            self.entries, self.fault = entries_in(folder), ""
        except OSError as error:
            self.entries, self.fault = [], error.strerror or str(error)
        self._turn(0)

    def _turn(self, to: int) -> None:
        self.at = to
        self.page.to_top()

    def _find(self, text: str) -> None:
        self.search, self.at = text, 0

    def _show_others(self) -> None:
        self.show_all = True

    def _rename(self, name: str) -> None:
        self.name, self.clash, self.new_folder = name, None, None

    def _name_folder(self, name: str) -> None:
        self.new_folder, self.clash = name, None

    def _make_folder(self) -> None:
        folder = self._named(self.new_folder or "")
        with explained(folder):
            folder.mkdir(exist_ok=True)
        self._go(folder)

    def _save(self) -> None:
        named = self.name.strip().lower().endswith(self.suffixes or "")
        file = self._named(self.name, "" if named else self.suffixes[0])
        if not os.access(self.folder, os.W_OK):
            raise BadInput("Nothing can be saved in this folder. Choose another place.")
        if os.path.isdir(file):
            raise BadInput(f"A folder here is called ‘{name_of(file)}’. Choose another name.")
        if os.path.lexists(file):
            self.clash = file
        else:
            self._choose(file)

    def _named(self, typed: str, suffix: str = "") -> Path:
        """The path in this folder for a typed name, which must also suit a stick formatted for Windows."""
        if not typed.strip(". "):
            raise BadInput("Type a name first.")
        if wrong := re.search(FORBIDDEN, typed):
            raise BadInput(f"A name cannot have {wrong[0]!r} in it.")
        name = typed.strip() + suffix
        if len(name.encode(errors="replace")) > limits.FILE_NAME_BYTES:
            raise BadInput("That name is too long.")
        return self.folder / name

    def _keep_both(self, clash: Path) -> None:
        numbered = (clash.with_stem(f"{clash.stem} ({number})") for number in count(2))
        self._choose(next(each for each in numbered if not os.path.lexists(each)))

    def _choose(self, file: Path) -> None:
        self.chosen = file
        self.shell.dismiss()
