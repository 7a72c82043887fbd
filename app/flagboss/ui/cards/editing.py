"""What every page of the editor shares: saving as it goes, undo, and showing a mistake."""

from functools import partial
from itertools import takewhile

from PySide6.QtCore import QTimer

from flagboss.content.editing.draft import Draft, Key
from flagboss.errors import BadInput
from flagboss.rules.epic.army import missing_entries
from flagboss.store.armies import list_armies
from flagboss.store.custom_cards import parts_of, refresh_armies
from flagboss.store.deleted.copies import reset_cards
from flagboss.store.deleted.deletions import Deletion, drop_copy
from flagboss.ui.cards.in_use import warn_if_needed
from flagboss.ui.kit.warm_up import Pages, WarmUp
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.nodes import Button, Column, Grow, Node, Row, Text

NOT_SAVED = "Its last changes are not saved until this is put right."
PAUSE_MS = 400
"""Saving and the printed preview wait for a pause, so that neither slows a run of taps."""
SHOWN_MS = 20
"""A page that has just opened is shown first, and what is slow to work out comes after."""


class EditScreen(Screen):
    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__(shell)
        self.draft = draft
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._paused)
        self._seen = shell.content
        self._warm_up = WarmUp(self.page.view)

    def subject(self) -> list[Key]:
        """The entries that its reset button takes back, its own first."""
        return []

    def settled(self) -> None:
        """The moment for work that is too slow for every tap."""

    def likely_pages(self) -> Pages:
        """The pages to paint in advance."""
        return iter(())

    def enter(self) -> None:
        self._pause.start(PAUSE_MS if self.draft.unsaved else SHOWN_MS)

    def leave(self) -> None:
        self._pause.stop()
        # The page below, if it edits the same draft, saves it after the pause or when it is left in turn.
        below = [None, *takewhile(lambda each: each is not self, self.shell.screens)][-1]
        if not (isinstance(below, EditScreen) and below.draft is self.draft):
            self.save()

    def escape(self) -> None:
        if self.draft.mistakes and not self._editor_below():
            raise BadInput("A mistake is keeping some changes from being saved. Put it right, or drop them.")
        self.shell.back()

    def undo(self) -> None:
        self.draft.undo()
        self._close_if_gone()

    def redo(self) -> None:
        self.draft.redo()
        self._close_if_gone()

    def is_gone(self) -> bool:
        return False

    def _close_if_gone(self) -> None:
        keep = next(
            (
                n
                for n, each in enumerate(self.shell.screens)
                if isinstance(each, EditScreen) and each.is_gone()
            ),
            0,
        )
        if keep:
            self.shell.back(keep)

    def _editor_below(self) -> bool:
        return any(isinstance(each, EditScreen) for each in self.shell.screens[:-1])

    def tools(self) -> list[Node]:
        draft, subject = self.draft, self.subject()
        tools: list[Node] = [
            Button(icon="undo", under="Undo", enabled=bool(draft.history.past), on_tap=self.undo),
            Button(icon="redo", under="Redo", enabled=bool(draft.history.future), on_tap=self.redo),
        ]
        if subject:
            new, changed = draft.is_new(*subject[0]), any(key in draft.own for key in subject)
            tools.append(
                Button(icon="bin", under="Delete" if new else "Reset", enabled=changed, on_tap=self._reset)
            )
        return tools

    def _reset(self) -> None:
        subject, draft = self.subject(), self.draft
        new = draft.is_new(*subject[0])
        # Deleting a new machine leaves the shipped tables that it borrowed as the player has them.
        keys = [key for key in subject if not new or draft.is_new(*key)]
        if subject[0][0] in ("cards", "datacards"):
            keys += parts_of(draft.content, subject[0][1])
        name = str(draft.figures(*subject[0]).get("name") or "House rules")
        going = {entry_id for section, entry_id in keys if draft.is_new(section, entry_id)}
        armies = list_armies(self.shell.store) if going else []
        needing = [army for army in armies if going.intersection(missing_entries(draft.under, army))]
        verb, said = (
            ("Delete", "Deleted.") if new else ("Reset", "Back to the figures that came with the app.")
        )

        def reset() -> None:
            self.save()
            copy = reset_cards(self.shell.store, draft, keys, name)
            self._close_if_gone()
            self.shell.tell(said, undo=partial(self._undo_reset, copy))

        warn_if_needed(self.shell, verb, name, needing, reset)

    def _undo_reset(self, copy: Deletion) -> None:
        self.draft.undo()
        self.draft.save()
        drop_copy(self.shell.store, copy)
        self.shell.content = self.draft.content
        self.shell.current.enter()

    def _drop_mistakes(self) -> None:
        self.draft.drop_mistakes()
        self._close_if_gone()

    def footer(self) -> Node | None:
        for key, mistake in self.draft.mistakes.items():
            name = self.draft.figures(*key).get("name") or key[1]
            figure = next((part for part in reversed(mistake.place[2:]) if isinstance(part, str)), "")
            figure = "" if figure == "rows" else figure.replace("_", " ")
            words = ": ".join(filter(None, (name, figure, mistake.cause)))
            return Row(
                Grow(
                    Column(
                        Text(words, "strong", "danger", 2, icon="warning"),
                        Text(NOT_SAVED, "small", "quiet"),
                        gap=0,
                    )
                ),
                Button("Drop them", name="Drop the unsaved changes", on_tap=self._drop_mistakes),
            )
        return None

    def refresh(self) -> None:
        if self._seen is not self.draft.content:
            self._seen = self.shell.content = self.draft.content
            self._pause.start(PAUSE_MS)
        super().refresh()
        self._warm_up.prepare(self.page.width(), self.likely_pages)

    def _paused(self) -> None:
        self.save()
        if self.shell.current is self:
            self.settled()
        self.shell.refresh()

    def save(self) -> None:
        if not self.draft.unsaved:
            return
        self.shell.content = self.draft.content
        try:
            self.draft.save()
            refresh_armies(self.shell.store, self.draft.content)
        except BadInput as error:
            self.shell.tell(f"Not saved. {error}", problem=True)
