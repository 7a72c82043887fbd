"""The battle screen. Each module draws one part of it from the `Desk`."""
