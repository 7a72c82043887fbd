"""The game's figures: validated TOML, with the player's changes laid over it."""
