"""From picking a weapon to the saves against its hits."""
