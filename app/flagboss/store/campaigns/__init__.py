"""Campaigns: their results, photos and service records."""
