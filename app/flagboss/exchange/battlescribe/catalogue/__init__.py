"""Turns NetEpic's BattleScribe catalogues into cards, with a report of what was not understood."""
