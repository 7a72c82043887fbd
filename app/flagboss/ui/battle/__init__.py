"""The window's front end to a battle of any game. What it shows is built in `flagboss.views`."""
