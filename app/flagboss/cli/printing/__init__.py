"""`flagboss print`."""
