"""Odds in place on the battle screen. It is imported only once the battle shows, and if they are on."""
