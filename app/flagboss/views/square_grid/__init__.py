"""The pages of a Square-grid battle."""
