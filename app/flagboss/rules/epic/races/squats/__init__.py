"""The Squats' special rules. Importing a rule's module registers it."""

from flagboss.rules.epic.races.squats import (  # noqa: F401
    ancestor,
    battlements,
    craters,
    overlord,
    recon,
    robots,
    tarantulas,
    tunnellers,
)
