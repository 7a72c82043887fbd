"""Epic Space Marine on paper: datacards, rosters, army cards and the quick reference."""
