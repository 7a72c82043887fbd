"""Setting up a battle, which the small card games share."""
