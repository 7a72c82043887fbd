"""Reads what a campaign's battles have left behind."""

from flagboss.rules.campaign.aftermath import Force
from flagboss.rules.campaign.records import Campaign
from flagboss.rules.campaign.season import Season
from flagboss.rules.campaign.service import Service, ServiceBook
from flagboss.rules.core.words import same_name
from flagboss.store.campaigns.results import list_campaigns
from flagboss.store.campaigns.running import Running
from flagboss.store.database import Store

_seasons, _books = Running[Season](), Running[ServiceBook]()


def season_of(store: Store, campaign: Campaign, before: str = "") -> Season:
    """As it stands now, or `before` the battle with that id."""
    options, blank = campaign.options, Season(campaign.options)
    return _seasons.total(store, campaign.id, blank, options, before) if options.has_season else blank


def all_records(store: Store) -> dict[str, Service]:
    """The service records from every campaign, and from the battles in none."""
    return _books.total(store, None, ServiceBook()).records


def latest_forces(store: Store) -> list[Force]:
    """Each army as it stands in the campaign where it last fought, of those that have an aftermath."""
    campaigns = (each for each in list_campaigns(store) if each.options.has_aftermath)
    forces = (force for each in campaigns for force in season_of(store, each).forces.values())
    oldest_first = sorted(
        ((force.last.date, force) for force in forces if force.last), key=lambda pair: pair[0]
    )
    return list({same_name(force.name): force for _, force in oldest_first}.values())
