"""The file chooser of Linux, whose own dialogs are too small for a finger."""
