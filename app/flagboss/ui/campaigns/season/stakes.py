"""Choosing the territory that a battle is fought for."""

from collections.abc import Callable
from functools import partial

from flagboss.rules.campaign.records import Campaign
from flagboss.views.nodes import Button, Flow, Node, section


def stake_choices(campaign: Campaign | None, stake: str, choose: Callable[[str], object]) -> Node | None:
    """Nothing, unless the campaign has a map. A second tap takes the stake back."""
    if not (campaign and campaign.options.map and campaign.options.territories):
        return None
    buttons = (
        Button(
            each.name,
            lines=1,
            on=each.id == stake,
            name=f"Stake: {each.name}",
            on_tap=partial(choose, "" if each.id == stake else each.id),
        )
        for each in campaign.options.territories
    )
    return section("Fought for", Flow(buttons, gap=4))
