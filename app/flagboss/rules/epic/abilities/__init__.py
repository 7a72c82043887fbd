"""Special abilities that any race's models may have."""
