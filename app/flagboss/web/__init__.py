"""Shares a battle with browsers on the local network. `wire.py` describes all that passes between them."""
