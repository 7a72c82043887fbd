"""Epic Space Marine, 2nd edition: Orks against Squats."""
