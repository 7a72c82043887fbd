"""The special rules of each race."""
