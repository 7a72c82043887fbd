"""The screens of campaigns, results and service records."""
