"""The one error that players are meant to read."""


class BadInput(Exception):
    """Input that cannot be used. The message is one line that names the file, the place and the cause."""
