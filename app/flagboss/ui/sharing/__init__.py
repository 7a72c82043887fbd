"""Sending and receiving battles, armies and campaigns."""
