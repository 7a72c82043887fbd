"""The screens that the small card games share: setting up, and the battle."""
