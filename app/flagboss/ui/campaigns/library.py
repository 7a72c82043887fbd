"""The list of campaigns."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from flagboss import limits
from flagboss.paths import bundled
from flagboss.rules.campaign.records import Campaign
from flagboss.rules.core.words import listed, many
from flagboss.startup import late
from flagboss.store.campaigns import results
from flagboss.ui.campaigns.campaign import EVERY_BATTLE, CampaignScreen, bring_back
from flagboss.ui.campaigns.importing import SHEETS, ImportScreen
from flagboss.ui.campaigns.naming import ask_name
from flagboss.ui.campaigns.paging import PagedScreen
from flagboss.ui.campaigns.parts import catch_up
from flagboss.ui.campaigns.picking import campaign_called
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Column, Flow, Node, empty, section

SAMPLE = "A sample campaign"


class CampaignsScreen(PagedScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.campaigns: list[Campaign] = []
        self.deleted: list[Campaign] = []
        self.counts: dict[str, int] = {}
        self.damage: list[str] = []

    def enter(self) -> None:
        store = self.shell.store
        catch_up(self.shell)
        self.damage = []
        self.campaigns, self.deleted = (
            results.list_campaigns(store, damage=self.damage),
            results.list_campaigns(store, deleted=True),
        )
        self.counts = results.battle_counts(store)

    def title(self) -> str:
        return "Campaigns"

    def tools(self) -> list[Node]:
        start = partial(
            ask_name,
            self.shell,
            "The campaign's name",
            lambda name: self.open(campaign_called(self.shell, name)),
        )
        return [
            Button(icon="open", under="Import", on_tap=self.choose_sheet),
            Button(icon="save", under="Receive", on_tap=lambda: late.receive_file(self.shell)),
            Button("New campaign", icon="plus", solid=True, on_tap=start),
        ]

    def body(self) -> Node:
        sample = partial(
            self.dropped, bundled() / "resources" / "samples" / "campaigns" / "past-results.csv", SAMPLE
        )
        advice = "Start one to keep your group's battles, standings and kills, or import your spreadsheet."
        fought = sum(self.counts.values())
        about = f"{many(fought, 'battle')} in all, with each unit's whole career" if fought else "None yet"
        return Column(
            self.damage_notices(self.damage),
            not self.campaigns
            and empty("No campaigns yet", advice, Button("See a sample", icon="eye", on_tap=sample)),
            self.paged("campaigns", self.campaigns, self._tiles),
            Button(
                EVERY_BATTLE.name,
                sub=about,
                icon="skull",
                left=True,
                tall=72,
                on_tap=partial(self.open, EVERY_BATTLE),
            ),
            section("Deleted", self.paged("deleted campaigns", self.deleted, self._deleted, 6)),
            gap=16,
        )

    def _tiles(self, shown: Sequence[Campaign]) -> Node:
        def tile(campaign: Campaign) -> Node:
            players = listed([each.name for each in campaign.players])
            about = " · ".join(
                filter(None, (many(self.counts.get(campaign.id, 0), "battle").capitalize(), players))
            )
            return Button(
                campaign.name,
                sub=about,
                icon="flag",
                tone="accent",
                left=True,
                tall=72,
                on_tap=partial(self.open, campaign),
            )

        return Column(map(tile, shown))

    def _deleted(self, shown: Sequence[Campaign]) -> Node:
        return Flow(
            Button(
                f"Bring back {each.name}",
                icon="undo",
                flat=True,
                on_tap=partial(bring_back, self.shell, each),
            )
            for each in shown
        )

    def open(self, campaign: Campaign) -> None:
        self.shell.push(CampaignScreen(self.shell, campaign))

    def choose_sheet(self) -> None:
        if path := self.shell.ask_to_open("Import past results", SHEETS):
            self.dropped(path)

    def dropped(self, path: Path, name: str = "") -> None:
        """Imports a spreadsheet into the campaign that is named after the file."""
        wanted = results.named_campaign(name or path.stem.strip()[: limits.NAME_LENGTH] or "Past results")
        campaign = results.find_campaign(self.shell.store, wanted.name) or wanted
        self.shell.push(ImportScreen(self.shell, campaign, path, self.open))
