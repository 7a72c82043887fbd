"""Who rides in what."""
