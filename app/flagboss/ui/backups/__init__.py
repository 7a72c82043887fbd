"""Backups, recovery, and the watch kept over the store while the window is open."""
