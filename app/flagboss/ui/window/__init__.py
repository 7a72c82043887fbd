"""The window that holds the screens, and what it needs from the desktop."""
