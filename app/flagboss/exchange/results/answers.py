"""What the player says about a sheet that cannot be read unaided, and how that is remembered."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from flagboss.content.model.figures import Model

SETTING = "sheet-layouts"
MOST_REMEMBERED = 50

Headings = tuple[str, ...]
"""A sheet's header, each cell as `same_name` gives it."""


class Layout(Model):
    """How to read every sheet that has one set of headings."""

    columns: dict[str, NonNegativeInt]
    winners: dict[str, str] = {}
    """A word under Winner, and what it stands for: 1, 2, draw or a player."""


Layouts = Mapping[Headings, Layout]
_STORED = TypeAdapter(list[tuple[Headings, Layout]])


@dataclass(frozen=True)
class Answers:
    order: str = ""
    """Of day, month and year, where a date could be read in two ways."""
    encoding: str = ""
    date: datetime.date | None = None
    """For the rows that have none."""
    layouts: Layouts = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    """A column's name and its heading or letter, as a command gives them. They outrank a layout."""
    winners: Mapping[str, str] = field(default_factory=dict)
    """As in a layout, which they outrank."""


def load_layouts(setting: str) -> Layouts:
    """Reads the remembered columns of past imports. If they are damaged, the questions are asked again."""
    try:
        return dict(_STORED.validate_json(setting))
    except ValidationError:
        return {}


def with_layouts(setting: str, used: Layouts) -> str:
    """The setting with these added as the newest. A sheet with no headings cannot be known again."""
    older = [(headings, layout) for headings, layout in load_layouts(setting).items() if headings not in used]
    newer = [(headings, layout) for headings, layout in used.items() if any(headings)]
    return _STORED.dump_json([*older, *newer][-MOST_REMEMBERED:]).decode()
