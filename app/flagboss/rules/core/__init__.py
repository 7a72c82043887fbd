"""What every game is built on: procedures that ask for dice, the log of facts, and exact odds."""
