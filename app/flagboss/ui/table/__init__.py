"""What every game's battle screen shares: the panes, the dice tray, the log, undo and redo."""
