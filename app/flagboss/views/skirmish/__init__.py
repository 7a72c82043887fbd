"""The pages that the small card games share."""
