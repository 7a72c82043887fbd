"""The Squats' special rules. Importing a rule's module registers it."""
