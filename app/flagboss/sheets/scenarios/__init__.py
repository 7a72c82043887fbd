"""A scenario on paper."""
