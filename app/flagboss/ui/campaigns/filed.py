"""A filed battle's campaign, players, notes, photos and report. Each change is saved as it is made."""

from functools import partial
from itertools import starmap
from pathlib import Path

from PySide6.QtWidgets import QApplication

from flagboss.host.seats import OpenBattle
from flagboss.rules.campaign.filing import with_usual_players
from flagboss.rules.campaign.records import NO_CAMPAIGN, SIDES, Campaign, Entry, Photo, Result
from flagboss.rules.campaign.story import Picture
from flagboss.rules.filers import FILERS
from flagboss.sheets.campaign.forum import BBCODE, MARKDOWN, Markup, forum_post
from flagboss.startup import late
from flagboss.store.campaigns import filing, photos, results
from flagboss.store.database import StoreError
from flagboss.store.schema import PhotoRow, ResultRow
from flagboss.ui.campaigns.parts import Snapshot, paper
from flagboss.ui.campaigns.picking import campaign_choices, player_choices
from flagboss.ui.campaigns.season.aftermath import show_aftermath
from flagboss.ui.campaigns.season.stakes import stake_choices
from flagboss.ui.window.places import NextBattle
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Field, Flow, Grid, Grow, Node, Panel, Row, Text, section

PHOTOS = "Photos (*.jpg *.jpeg *.heic *.heif *.png *.webp *.gif *.bmp *.tif *.tiff);;All files (*)"
REPORTS = {"PDF": ".pdf", "Markdown": ".md", "BBCode": ".bbcode"}


def finished_battle(shell: Shell, battle: OpenBattle) -> Node:
    """The campaign, players, notes, photos and report, for the result page of any game."""
    if battle.not_filed:
        return Panel(Text(battle.not_filed, tone="danger", icon="warning"))
    try:
        entry = results.entry_with_id(shell.store, battle.id)
        if entry:
            return Panel(Filed(shell, entry).node(), pad=16) if entry[0].finished else Column()
    except StoreError as error:
        return Panel(Text(str(error), tone="danger", icon="warning"))
    restore = partial(results.set_deleted, shell.store, ResultRow, [battle.id], False)
    return Panel(
        Row(
            Grow(Text("This battle is in no campaign or service record.")), Button("Count it", on_tap=restore)
        )
    )


class Filed:
    def __init__(self, shell: Shell, entry: Entry) -> None:
        self.shell, self.store = shell, shell.store
        self.result, self.detail = entry

    def node(self) -> Node:
        shell, result = self.shell, self.result
        campaign = results.campaign_with_id(self.store, result.campaign)
        players = (
            section(
                f"Who played {result.sides[side].army or f'side {side + 1}'}",
                player_choices(shell, result, side, campaign, self.save),
            )
            for side in SIDES
        )
        names = (
            Field(
                result.name,
                name="Battle's name",
                placeholder="Name the battle",
                on_change=partial(self.write, "name"),
            ),
            Field(
                result.place,
                name="Place",
                placeholder="Where it was played",
                on_change=partial(self.write, "place"),
            ),
        )
        notes = Field(
            result.notes,
            name="Notes",
            placeholder="What everyone will remember",
            rows=3,
            on_change=partial(self.write, "notes"),
        )
        return Column(
            campaign and self._onward(campaign),
            section("Filed in", campaign_choices(shell, result.campaign, self.move)),
            stake_choices(campaign, result.stake, partial(self.write, "stake")),
            Grid(players, least=280, most=2),
            section("For the record", Grid(names, least=240, most=2), notes),
            section(
                "Photos",
                Grid(
                    starmap(self._photo, enumerate(photos.pictures_of(self.store, result.id), 1)),
                    least=260,
                    most=3,
                ),
                Flow(Button("Add a photo", icon="plus", on_tap=self.choose_photo)),
            ),
            section("Battle report", self._reports()),
            gap=14,
        )

    def _onward(self, campaign: Campaign) -> Node:
        shell, result = self.shell, self.result
        waiting = not all(result.aftermath_of(army).done for side in result.sides for army in side.armies)
        aftermath = partial(show_aftermath, shell, result.id)
        return Flow(
            campaign.options.has_aftermath
            and Button("Aftermath", icon="wrench", solid=waiting, on_tap=aftermath),
            Button(
                "Next battle", icon="swords", on_tap=partial(shell.go, NextBattle(campaign, result.sides))
            ),
            gap=4,
        )

    def _photo(self, number: int, picture: Picture) -> Node:
        photo = picture.photo
        caption = Field(
            photo.caption,
            name=f"Caption of photo {number}",
            placeholder="Caption",
            on_change=partial(self.caption, photo),
        )
        remove = Button(
            icon="bin", flat=True, name=f"Remove photo {number}", on_tap=partial(self.remove, photo)
        )
        return Column(
            Snapshot(photo.id, picture, name=photo.caption or "A photo"), Row(Grow(caption), remove), gap=4
        )

    def _reports(self) -> Node:
        return Flow(
            (
                Button(
                    kind, icon="save", name=f"Save the report as {kind}", on_tap=partial(self.report, kind)
                )
                for kind in REPORTS
            ),
            Button("Copy Markdown", icon="copy", on_tap=partial(self.copy, MARKDOWN)),
            Button("Copy BBCode", icon="copy", on_tap=partial(self.copy, BBCODE)),
            gap=4,
        )

    def save(self, result: Result) -> None:
        results.save_result(self.store, result, self.detail)

    def write(self, part: str, words: str) -> None:
        self.save(self.result.model_copy(update={part: words}))

    def move(self, campaign: Campaign | None) -> None:
        moved = self.result.model_copy(update={"campaign": campaign.id if campaign else NO_CAMPAIGN})
        self.save(with_usual_players(moved, campaign) if campaign else moved)

    def choose_photo(self) -> None:
        if path := self.shell.ask_to_open("Add a photo", PHOTOS):
            self.add_photo(path)

    def add_photo(self, path: Path) -> None:
        photos.add_picture(self.store, late.read_photo(path, self.result.id))

    def caption(self, photo: Photo, words: str) -> None:
        photos.save_caption(self.store, photo.model_copy(update={"caption": words}))

    def remove(self, photo: Photo) -> None:
        hide = partial(results.set_deleted, self.store, PhotoRow, [photo.id])
        hide(True)
        self.shell.tell("Removed the photo", undo=partial(hide, False))

    def report(self, kind: str) -> None:
        suffix = REPORTS[kind]
        if path := self.shell.ask_to_save(
            "Save the report", self.result.title + suffix, f"{kind} (*{suffix})"
        ):
            path = with_suffix(path, suffix)
            warning = late.save_report(
                filing.load_report(self.store, self.result.id, FILERS), path, paper(self.shell)
            )
            self.shell.tell(
                f"Saved {path}, but {warning}" if warning else f"Saved {path}", problem=bool(warning)
            )

    def copy(self, markup: Markup) -> None:
        QApplication.clipboard().setText(
            forum_post(filing.load_report(self.store, self.result.id, FILERS), markup)
        )
        self.shell.tell("Copied the report. Paste it into your post.")


def with_suffix(path: Path, suffix: str) -> Path:
    """The path with this suffix, which not every file dialog adds."""
    return path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
