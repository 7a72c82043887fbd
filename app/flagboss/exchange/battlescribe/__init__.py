"""Reads BattleScribe and New Recruit rosters."""
