"""The turn: its phases, what is due in each, orders and morale."""
