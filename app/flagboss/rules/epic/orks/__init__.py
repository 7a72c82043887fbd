"""The Orks' special rules. Importing a rule's module registers it."""

from flagboss.rules.epic.orks.falling import drop_on

__all__ = ["drop_on"]
