"""Writing backups, keeping the automatic ones, and restoring them."""
