"""The pages of an Epic battle."""
