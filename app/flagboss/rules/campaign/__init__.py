"""Campaigns, for any game. Only results are stored; every tally is worked out from them."""
