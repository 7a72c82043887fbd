"""Choosing, previewing, saving and printing cards and packs."""
