"""Clan Wars on paper."""
