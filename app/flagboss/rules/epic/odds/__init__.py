"""Exact odds for Epic, found by running the procedures that play it."""

# The odds follow every special rule, so all must be registered, as they are not yet in a fresh process.
import flagboss.rules.epic.game  # noqa: F401
