"""Reading card files, and laying a player's over the shipped ones."""
