"""The Squats' special rules."""
