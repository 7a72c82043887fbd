"""The pages of a battle of Old World monsters."""
