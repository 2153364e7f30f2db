"""What differs between two views, so that a hit sends a card's PV and not the campaign."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import astuple

Path = tuple[str | int, ...]
# A new value for a place, or items that replace `count` of a list's from `start`. ui/transport.js applies it.
Edit = tuple[Path, Any] | tuple[Path, list[Any], int, int]


def patch(old: Any, new: Any) -> list[Edit]:
    return list(_edits(old, new, ()))


def _edits(old: Any, new: Any, path: Path) -> Iterator[Edit]:
    if old is new or (type(old) is type(new) and old == new):
        return
    if type(old) is type(new) and _has_every_key(old) and _has_every_key(new):
        for field, key in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True):
            yield from _edits(getattr(old, field), getattr(new, field), (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_edits(old, new, path)
    else:
        yield path, new


def _has_every_key(value: Any) -> bool:
    if not isinstance(value, Struct):
        return False
    config = value.__struct_config__
    return not (config.array_like or config.omit_defaults or any(part is UNSET for part in astuple(value)))


def _list_edits(old: list[Any], new: list[Any], path: Path) -> Iterator[Edit]:
    if len(old) == len(new):
        changed = [index for index, item in enumerate(new) if item is not old[index] and item != old[index]]
        if len(changed) < len(new) or len(new) == 1:
            for index in changed:
                yield from _edits(old[index], new[index], (*path, index))
            return
    # A story gains lines at its head, and loses its oldest.
    gained = new.index(old[0]) if old and old[0] in new else 0
    if gained and new[gained:] == old[: len(new) - gained]:
        yield path, new[:gained], 0, 0
        yield path, [], len(new), len(old) + gained - len(new)
        return
    start = _alike(old, new)
    end = _alike(old[start:][::-1], new[start:][::-1])
    yield path, new[start : len(new) - end], start, len(old) - start - end


def _alike(one: list[Any], other: list[Any]) -> int:
    """How many items two lists begin with in common."""
    shortest = min(len(one), len(other))
    return next((index for index in range(shortest) if one[index] != other[index]), shortest)
