"""Epic Space Marine, 2nd edition."""
