"""The Old World monsters on paper."""
