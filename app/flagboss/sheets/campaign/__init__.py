"""Battle reports and the chronicle of a campaign."""
