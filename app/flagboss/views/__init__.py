"""What a screen shows, as data: state goes in and nodes come out. Nothing here knows Qt."""
