"""The pages that show two units at once: an attack on a formation, and a close combat."""
