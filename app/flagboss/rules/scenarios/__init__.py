"""How a scenario is played, in any game that gives it a `Battlefield`."""
