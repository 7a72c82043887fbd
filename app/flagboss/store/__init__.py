"""Everything the player owns, in one SQLite file."""
