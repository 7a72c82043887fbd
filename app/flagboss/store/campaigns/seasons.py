"""Reads what a campaign's battles have left behind."""

from itertools import takewhile

from flagboss.rules.campaign.aftermath import Force
from flagboss.rules.campaign.records import Campaign
from flagboss.rules.campaign.season import Season
from flagboss.rules.core.words import same_name
from flagboss.startup.tuning import gc_paused
from flagboss.store.campaigns.results import each_entry, list_campaigns
from flagboss.store.database import Store


@gc_paused()
def season_of(store: Store, campaign: Campaign, before: str = "") -> Season:
    """As it stands now, or `before` the battle with that id."""
    entries = each_entry(store, campaign.id) if campaign.options.has_season else ()
    return Season(campaign.options, takewhile(lambda entry: entry[0].id != before, entries))


def latest_forces(store: Store) -> list[Force]:
    """Each army as it stands in the campaign where it last fought, of those that have an aftermath."""
    campaigns = (each for each in list_campaigns(store) if each.options.has_aftermath)
    forces = (force for each in campaigns for force in season_of(store, each).forces.values())
    oldest_first = sorted(
        ((force.last.date, force) for force in forces if force.last), key=lambda pair: pair[0]
    )
    return list({same_name(force.name): force for _, force in oldest_first}.values())
