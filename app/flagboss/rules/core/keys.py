"""The typed keys of marks, which are the counters that a game places beside its models."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

Value = TypeVar("Value", bound=int | str)


class Key(str, Generic[Value]):
    """Names a mark, and gives the type of its value. A mark that is only there or not has the value 1.

    It is stored as its text: a kind, then any details after colons, as in "spent:0/missiles".
    """

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, schema_of: Callable[[type], Any]) -> Any:
        """In a received log, any text will do."""
        return schema_of(str)

    def of(self, *details: str | int) -> Self:
        """The key of this mark for one gun, model or cause."""
        return type(self)(":".join((self, *map(str, details))))

    @property
    def kind(self) -> Self:
        """The key without its details."""
        return type(self)(self.partition(":")[0])

    @property
    def detail(self) -> str:
        """All that `of` added; empty if nothing."""
        return self.partition(":")[2]

    def details(self) -> tuple[str, str]:
        """The first detail, and the rest."""
        first, _, rest = self.detail.partition(":")
        return first, rest
