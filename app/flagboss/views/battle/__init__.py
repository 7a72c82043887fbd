"""What every game's battle shares: the seat's view, the taps, the top bar, the dice tray and the log."""
