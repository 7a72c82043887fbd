"""Named sets: which is in use, and copying, sharing, resetting and deleting them."""

from functools import partial
from pathlib import Path

from flagboss.content.editing import sets
from flagboss.content.load import load_content
from flagboss.content.loading.folder import loose_files, set_files, set_in_use
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.epic.army import Army, missing_entries
from flagboss.store.armies import list_armies
from flagboss.store.deleted import copies
from flagboss.store.deleted.deletions import Deletion
from flagboss.ui.cards.form import labelled
from flagboss.ui.cards.in_use import warn_if_needed
from flagboss.ui.window.shell import Screen, Shell, recently_deleted_button
from flagboss.views.nodes import Button, Column, Field, Flow, Grow, Node, Panel, Row, Text, section

SET_FILES = "Sets of cards (*.toml);;All files (*)"
ABOUT = "Only the set in use changes the cards. Battles already started keep the cards that they had."


class SetsScreen(Screen):
    widest = 860

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.folder, self.typed = shell.store.folder, ""
        self.problems: tuple[str, ...] = ()
        self.in_use = set_in_use(self.folder)
        self.files: list[Path] = []
        self.loose: list[Path] = []

    def enter(self) -> None:
        loaded = load_content(self.folder)
        self.shell.content, self.problems = loaded.content, loaded.problems
        self.in_use, self.files, self.loose = (
            set_in_use(self.folder),
            set_files(self.folder),
            loose_files(self.folder),
        )

    def title(self) -> str:
        return "Sets of cards"

    def body(self) -> Node:
        named = bool(self.typed.strip())
        name = Field(
            self.typed,
            name="Set name",
            placeholder="e.g. Club rules",
            most=sets.LONGEST_NAME,
            on_change=partial(setattr, self, "typed"),
        )
        loose = (Text(str(path.relative_to(self.folder)), "small") for path in self.loose[:20])
        return Column(
            Text(ABOUT, tone="quiet"),
            (Text(f"Left out {each}", "strong", "danger", icon="warning") for each in self.problems[:5]),
            Column(map(self._set, self.files), gap=4),
            Flow(
                Button("Share as a file", icon="save", on_tap=self._share),
                Button("Open a shared set", icon="open", on_tap=self._open),
                Button(
                    f"Reset all of {self.in_use.stem}",
                    icon="undo",
                    name="Reset the whole set",
                    on_tap=self._reset,
                ),
                recently_deleted_button(self.shell),
            ),
            Panel(
                labelled("A name", name),
                Flow(
                    Button("New empty set", icon="plus", enabled=named, on_tap=self._new),
                    Button("Copy of the set in use", icon="copy", enabled=named, on_tap=self._copy),
                    Button("Rename the set in use", icon="pencil", enabled=named, on_tap=self._rename),
                ),
            ),
            section("Loose files, laid under every set", loose),
            Text(f"The files are in {self.folder}", "small", "quiet"),
            gap=14,
        )

    def _set(self, path: Path) -> Node:
        on = path == self.in_use
        use = Button(
            path.stem,
            icon="tick" if on else "book",
            tail="In use" if on else "",
            left=True,
            on=on,
            name=f"Use {path.stem}",
            on_tap=partial(self._use, path),
        )
        delete = Button(
            icon="bin",
            flat=True,
            enabled=not on,
            name=f"Delete {path.stem}",
            on_tap=partial(self._delete, path),
        )
        return Row(Grow(use), delete, gap=0)

    def _done(self) -> None:
        self.typed = ""
        self.enter()

    def _use(self, path: Path) -> None:
        sets.use_set(path)
        self.enter()

    def _new(self) -> None:
        sets.new_set(self.folder, self.typed)
        self._done()

    def _copy(self) -> None:
        sets.new_set(self.folder, self.typed, sets.set_text(self.in_use).text)
        self._done()

    def _rename(self) -> None:
        sets.rename_set(self.in_use, self.typed)
        self._done()

    def _reset(self) -> None:
        path = self.in_use
        if sets.is_empty(path):
            raise BadInput(
                f"{path.stem} is empty already. What it held is in Recently deleted, if it was reset."
            )

        def reset() -> None:
            self._undoable(f"{path.stem} is empty again.", copies.empty_set(self.shell.store, path))

        needing = self._needing(self.shell.content, sets.load_set(self.folder, None).content)
        warn_if_needed(self.shell, "Reset", path.stem, needing, reset)

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            self._undoable(f"Deleted {path.stem}.", copies.delete_set(self.shell.store, path))

        needing = self._needing(sets.load_set(self.folder, path).content, self.shell.content)
        warn_if_needed(self.shell, "Delete", path.stem, needing, delete)

    def _needing(self, going: Content, staying: Content) -> list[Army]:
        """The armies that can be fielded with the cards that are going, and not with those that stay."""
        armies = list_armies(self.shell.store)
        return [
            army for army in armies if missing_entries(staying, army) and not missing_entries(going, army)
        ]

    def _undoable(self, message: str, copy: Deletion) -> None:
        def undo() -> None:
            copies.put_back(self.shell.store, copy)
            self.enter()

        self.enter()
        self.shell.tell(message, undo=undo)

    def _share(self) -> None:
        if path := self.shell.ask_to_save("Share this set", self.in_use.name, SET_FILES):
            sets.share_set(self.folder, path)
            self.shell.tell(f"Saved {path.name}. Another player opens it here, or drops it on the window.")

    def _open(self) -> None:
        if path := self.shell.ask_to_open("Open a shared set", SET_FILES):
            self.dropped(path)

    def dropped(self, path: Path) -> None:
        received = sets.receive_set(self.folder, path)
        self.enter()
        self.shell.tell(f"{received.stem} is now in use. Your other sets are as they were.")
