"""Pure Python: dice, procedures, armies and battle state."""
