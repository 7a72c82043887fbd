"""The Ork weapons that have rules of their own."""
