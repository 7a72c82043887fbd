"""The Orks' special rules. Importing a rule's module registers it."""
