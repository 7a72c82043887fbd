"""A battle's state, the events that change it, losses and the score."""
