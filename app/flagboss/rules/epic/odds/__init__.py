"""Exact odds for Epic, found by running the procedures that play it."""
