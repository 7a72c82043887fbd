"""The campaign's map on screen, with each land in its holder's colour."""

from dataclasses import dataclass

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from flagboss.rules.campaign.records import Campaign
from flagboss.rules.campaign.season import Holding, Season
from flagboss.rules.core.words import same_name
from flagboss.rules.epic.army.sides import ARMY_COLOURS
from flagboss.sheets.campaign.map import LABEL_WIDTH, island, supply_words
from flagboss.sheets.drawing import place
from flagboss.ui.kit import QtLeaf, Theme
from flagboss.ui.kit.painting import write
from flagboss.ui.painter import paint
from flagboss.views.nodes import Node

LARGEST_SCALE = 1.5


@dataclass
class CampaignMap(QtLeaf):
    holdings: tuple[Holding, ...]
    tones: tuple[str, ...]

    def width(self, theme: Theme) -> int:
        return round(island(len(self.holdings)).width)

    def measure(self, theme: Theme, width: int) -> int:
        drawing = island(len(self.holdings))
        return round(drawing.height * min(width / drawing.width, LARGEST_SCALE))

    def paint(self, painter: QPainter, rect: QRect, theme: Theme) -> None:
        drawing = island(len(self.holdings))
        scale = min(rect.width() / drawing.width, LARGEST_SCALE)
        left, wide = rect.x() + (rect.width() - drawing.width * scale) / 2, round(LABEL_WIDTH * scale)
        for holding, tone, (border, (x, y)) in zip(self.holdings, self.tones, drawing.lands, strict=True):
            colours = {"ink": theme["quiet"], "body": theme.blend(tone, 0.2) if tone else theme["panel"]}
            paint(painter, [place(border, left, rect.y(), scale)], colours)
            lines = [(each, "compact") for each in theme.wrap(holding.territory.name, "compact", wide, 2)]
            for words in filter(None, (holding.held_by or "Unclaimed", supply_words(holding))):
                lines += [(each, "small") for each in theme.wrap(words, "small", wide, 1)]
            top = round(rect.y() + y * scale - sum(theme.line_height(style) for _, style in lines) / 2)
            for line, style in lines:
                room = QRect(round(left + x * scale - wide / 2), top, wide, 0)
                top = write(painter, theme, room, [line], style, "ink", "centre")


def campaign_map(campaign: Campaign, season: Season) -> Node | None:
    holdings = tuple(season.holdings.values())
    order = [*(each.name for each in campaign.players), *(each.held_by for each in holdings)]
    holders = list(dict.fromkeys(map(same_name, order)))
    tones = tuple(
        ARMY_COLOURS[holders.index(same_name(each.held_by)) % len(ARMY_COLOURS)] if each.holder else ""
        for each in holdings
    )
    spoken = ". ".join(f"{each.territory.name}: {each.held_by or 'unclaimed'}" for each in holdings)
    return CampaignMap(holdings, tones, name=spoken) if holdings else None
