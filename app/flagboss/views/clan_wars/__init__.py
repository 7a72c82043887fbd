"""The pages of a Clan Wars fight."""
