"""Gives the names in libraries.pyi, importing each when it is first used."""

from flagboss.startup.stubs import on_first_use

__getattr__ = on_first_use(__file__)
