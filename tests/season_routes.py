"""The routes to the screens of a campaign that has its rules on."""

from flagboss.rules.campaign.records import Aftermath, Decision
from flagboss.store.campaigns import results
from tests.campaigns import EVERYTHING, LANDS


def with_every_rule(finger):
    """The last battle is fought for a territory, and has a choice that no longer applies."""
    store = finger.shell.store
    campaign = results.find_campaign(store, "Golgotha")
    results.save_campaign(store, campaign.model_copy(update={"options": EVERYTHING}))
    result, detail = results.entries_of(store, campaign.id)[-1]
    stale = Decision(fighter="gone", name="Old Faithful", words="Salvage", task="salvage", roll=4)
    result = result.with_aftermath(Aftermath(army=result.sides[0].army, decisions=(stale,)))
    results.save_result(store, result.model_copy(update={"stake": LANDS[1], "name": "Last Stand"}), detail)


SEASON = ("Campaigns", with_every_rule, "Golgotha")
SEASON_ROUTES = {
    "the war": ("CampaignScreen", (*SEASON, "The war")),
    "campaign rules": ("RulesScreen", (*SEASON, "Set-up", "Campaign rules", "Honour 1")),
    "fixtures": ("FixturesScreen", (*SEASON, "Fixtures")),
    "aftermath": ("AftermathScreen", (*SEASON, "Last Stand", "Aftermath", "Old Grudge · Salvage")),
    "ledger": ("ForceScreen", (*SEASON, "The war", "Karag")),
    "damage": ("DamageScreen", (*SEASON, "Last Stand", "Correct", "Side 2: damage")),
    "next battle": ("NewBattleScreen", (*SEASON, "Last Stand", "Next battle")),
}
