"""A minute's tour of the battle screen, on a copy of the demo battle that is never saved."""
