"""The Orks' special rules."""
