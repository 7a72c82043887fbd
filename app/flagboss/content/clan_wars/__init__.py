"""The figures of Clan Wars."""
