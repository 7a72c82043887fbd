"""War machines: shields, damage tables, fires and trains."""
