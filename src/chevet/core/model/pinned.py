"""A large shared value, such as a poison's definition: cheap to hash, and stored once."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Pinned(Generic[T]):
    __slots__ = ("_hash", "value")

    def __init__(self, value: T) -> None:
        self.value = value
        self._hash = hash(value)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pinned) and self.value == other.value
