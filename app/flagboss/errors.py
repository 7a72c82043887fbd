"""The one error that players are meant to read."""

import re

LONGEST = 800
UNSHOWABLE = "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class BadInput(Exception):
    """Input that cannot be used. The message is one line that names the file, the place and the cause."""

    def __str__(self) -> str:
        """It quotes the input, which may be endless, or hold line breaks or codes that a terminal obeys."""
        message = " ".join(super().__str__().splitlines())
        if len(message) > LONGEST:
            message = f"{message[: LONGEST // 2]}…{message[-LONGEST // 2 :]}"
        return re.sub(UNSHOWABLE, lambda found: ascii(found[0])[1:-1], message)
