"""The `flagboss` command."""
