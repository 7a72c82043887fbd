"""Square-grid Epic: attacks, and the nine abilities."""
