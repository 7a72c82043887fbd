"""Campaign results in and out of spreadsheets."""
