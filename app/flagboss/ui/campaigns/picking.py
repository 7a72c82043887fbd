"""Choosing a result's campaign and players, in a form or on a filed battle."""

from collections.abc import Callable
from functools import partial

from flagboss.rules.campaign.records import NO_CAMPAIGN, Campaign, Result
from flagboss.rules.core.words import same_name
from flagboss.store.campaigns.results import find_campaign, list_campaigns, named_campaign, save_campaign
from flagboss.ui.campaigns.naming import ask_name
from flagboss.ui.window.shell import Shell
from flagboss.views.nodes import Button, Flow, Node

FEW_CAMPAIGNS, FEW_PLAYERS = 4, 8


def campaign_called(shell: Shell, name: str) -> Campaign:
    """Started now, if there is none."""
    campaign = find_campaign(shell.store, name)
    if not campaign:
        save_campaign(shell.store, campaign := named_campaign(name))
    return campaign


def campaign_choices(shell: Shell, chosen: str, choose: Callable[[Campaign | None], object]) -> Node:
    every = list_campaigns(shell.store)
    # In a fixed order, so that no button moves under a finger when its campaign is saved.
    shown = sorted(
        sorted(every, key=lambda each: each.id != chosen)[:FEW_CAMPAIGNS], key=lambda each: each.name
    )
    another = partial(
        ask_name,
        shell,
        "Which campaign?",
        lambda name: choose(campaign_called(shell, name)),
        [each.name for each in every],
    )
    none = chosen == NO_CAMPAIGN or chosen not in {each.id for each in every}
    return Flow(
        Button("No campaign", on=none, on_tap=partial(choose, None)),
        (
            Button(
                each.name,
                icon="flag",
                lines=1,
                on=each.id == chosen,
                name=f"Campaign: {each.name}",
                on_tap=partial(choose, each),
            )
            for each in shown
        ),
        Button(
            "Another" if len(shown) < len(every) else "New",
            icon="plus",
            name="Another campaign",
            on_tap=another,
        ),
        gap=4,
    )


def player_choices(
    shell: Shell, result: Result, side: int, campaign: Campaign | None, change: Callable[[Result], object]
) -> Node:
    """A switch for each player, so a side can have several. Joining one side leaves the other."""
    playing = {same_name(name): name for name in result.sides[side].players}
    known = {same_name(each.name): each.name for each in (campaign.players if campaign else ())}
    shown = dict(list(known.items())[:FEW_PLAYERS]) | playing

    def put(name: str, on: bool = True) -> None:
        sides = []
        for number, each in enumerate(result.sides):
            others = tuple(player for player in each.players if same_name(player) != same_name(name))
            players = (*others, name) if on and number == side else others
            sides.append(each.model_copy(update={"players": players}))
        change(result.model_copy(update={"sides": tuple(sides)}))

    of = f"Side {side + 1}"
    switches = (
        Button(
            name,
            on=key in playing,
            lines=1,
            name=f"{of}: {name}",
            on_tap=partial(put, name, key not in playing),
        )
        for key, name in shown.items()
    )
    another = partial(ask_name, shell, "Who played?", put, known.values())
    return Flow(switches, Button("Player", icon="plus", name=f"{of}: add a player", on_tap=another), gap=4)
