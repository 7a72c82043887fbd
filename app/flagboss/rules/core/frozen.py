"""`dataclasses.replace` at a third of the cost: opening a battle calls it twice for each event."""

from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(old: Any, /, **changes: Any) -> Any:
        new, known, fields = object.__new__(type(old)), old.__dict__, old.__dataclass_fields__
        if len(known) != len(fields):
            # Cached properties would be stale.
            known = {name: known[name] for name in fields}
        new.__dict__.update(known, **changes)
        return new
