"""What the small card games share: two sides of units, each with one track to cross off."""
