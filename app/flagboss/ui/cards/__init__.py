"""The editor for a player's own cards and house rules."""
