"""A scenario’s map and rules, and its page in a battle of any game."""
