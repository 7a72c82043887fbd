"""What the monsters of the Old World do."""
