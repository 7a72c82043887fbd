"""`dataclasses.replace` at a third of the cost: opening a battle calls it twice for each event."""

from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(old: Any, /, **changes: Any) -> Any:
        new, known = object.__new__(type(old)), vars(old)
        # Only the fields are copied, since cached properties would be stale.
        vars(new).update({name: known[name] for name in old.__dataclass_fields__}, **changes)
        return new
