"""The messages between a device and the host: JSON objects with a `type`, on a WebSocket at /socket.

A link is http://ADDRESS:PORT/#KEY. The page is static/index.html, its files are under /static/, the fonts
under /fonts/, and /theme.json has the colours, icons and text styles.

A device sends the classes below, `hello` first. The host sends:

welcome   {device, session, next, seat, sides}  Keep `device` for this link, and send it in every later hello.
          Number taps from `next`. Resend those not yet answered, as they were: each counts once.
pages     {panes, drawings, subjects, asked, alarm}  Only the panes that changed (see `Panes`), and the
          drawings not yet sent on this connection. The main pane, the tray and the detour scroll to the top
          when their entry in `subjects` changes. `asked` is whether this seat has a prompt; `alarm` a tone to
          flash.
done      {n, message}  That tap is saved, and its pages have been sent. Show `message`, if there is one.
refused   {n, message}  That tap changed nothing.
outside   {why, message}  No seat. `why` is "unknown" (it may `ask`), "asked", "unattended" (nobody to
          ask), "refused", "removed", "full", "replaced" (by another tab) or "closed" (sharing has stopped;
          keep trying).
error     {message}  The last message was not understood, or was over a limit.
pong      {}

A node is {kind, ...its fields}, where `kind` is its class in views/nodes. A leaf adds `spoken`, `sub` if it
has one, and `tap` if this seat may tap it (or type in it): an id to send back. One that is still the same
control when that id changes adds `control` and `repeats` (see views/touch.py). A picture has `drawing`, a key
of `drawings`, and `drawing_tone`. A drawing is {bounds, shapes}; a shape is {kind, ...its fields} from
sheets/drawing.py, with a path's steps as SVG in `d`. A chance is a number from 0 to 1.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.views.viewport import Viewport

Json = dict[str, Any]
Key = Annotated[str, Field(max_length=64)]
Pixels = Annotated[int, Field(ge=100, le=10_000)]
Words = Annotated[str, Field(max_length=limits.NAME_LENGTH)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Size(Strict):
    width: Pixels
    height: Pixels
    text_scale: Annotated[float, Field(ge=0.5, le=3)] = 1

    @property
    def viewport(self) -> Viewport:
        return Viewport(self.width, self.height, self.text_scale)


class Sized(Strict):
    viewport: Size = Size(width=390, height=844)
    """The whole window, in CSS pixels."""
    room: Size | None = None
    """Inside the main pane."""
    television: bool = False
    """Asks for the pages that a room can watch, in place of those to tap."""


class Hello(Sized):
    type: Literal["hello"]
    key: Key = ""
    """What follows the # of the link."""
    device: Key = ""
    name: Words = ""
    """What the host calls it, such as "iPhone"."""


class Resize(Sized):
    type: Literal["resize"]


class Tapped(Strict):
    type: Literal["tap"]
    session: Key
    n: Annotated[int, Field(ge=0, le=2**53)]
    tap: Key
    text: Words = ""
    """All that is now in a text box."""


class Ask(Strict):
    """Asks the host for a seat. If it gives one, a welcome follows."""

    type: Literal["ask"]


class Ping(Strict):
    type: Literal["ping"]


Message = Hello | Resize | Tapped | Ask | Ping
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(text: str | bytes) -> Message:
    try:
        return _MESSAGE.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the message"
        raise BadInput(f"Not understood, so nothing was changed: {where}: {first['msg']:.200}") from error
