"""Retells a finished battle from the facts in its log, as a player would write it up."""
