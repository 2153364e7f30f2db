"""A character's PV, wounds and running counts, with the pure operations that change them.

Rules never hold a `Body`: they pass these functions to `Actor.change` and `Actor.ask`. The prognosis
can therefore see every way in which a rule depends on them.
"""

from collections.abc import Callable, Container
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core import limits

# What dealt a wound: a number unique to the victim, and a label.
Origin = tuple[int, str]
NO_ORIGIN: Origin = (0, "")
_MANY = 8
_ORIGIN, _HOLDER = attrgetter("origin"), attrgetter("held_by")


class Wound(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    kind: str
    amount: int
    origin: Origin = NO_ORIGIN
    held_by: int = 0  # the slot of the running effect that caused it
    beyond_medicine: bool = False


class Source(Struct, frozen=True, omit_defaults=True):
    number: int
    origin: Origin
    treated: bool = False


class Body(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """`pv` plus the wounds, oldest first, always makes `pv_max`."""

    pv: int
    pv_max: int
    wounds: tuple[Wound, ...] = ()
    sources: tuple[Source, ...] = ()
    source_count: int = 0
    max_shift: int = 0  # the part of `pv_max` that is due to his effects
    # The fields that are kept here, and what a game counts with them. Sorted, and none is 0.
    counts: tuple[tuple[str, int | float], ...] = ()

    def count(self, id: str) -> Any:
        for other, value in self.counts:
            if other == id:
                return value
        return 0


count = Body.count


def pv(body: Body) -> int:
    return body.pv


def pv_max(body: Body) -> int:
    return body.pv_max


def is_down(body: Body) -> bool:
    return body.pv <= 0


def is_whole(body: Body) -> bool:
    return not body.wounds


def owed(body: Body, heals: Callable[..., bool], *args: object) -> int:
    return sum(wound.amount for wound in body.wounds if heals(wound, *args))


def can_heal(body: Body, heals: Callable[..., bool], *args: object) -> bool:
    wounds = body.wounds
    return any(heals(wound, *args) for wound in (wounds if len(wounds) < _MANY else set(wounds)))


@lru_cache(maxsize=1024)
def _shared(wound: Wound) -> Wound:
    """A long illness leaves hundreds of like wounds. As one object, they are quick to go through."""
    return wound


@lru_cache(maxsize=1024)
def _joined(last: Wound, wound: Wound) -> tuple[Wound, ...]:
    """The two as one, if they are alike."""
    is_alike = replace(wound, amount=last.amount) == last
    return (_shared(replace(last, amount=last.amount + wound.amount)),) if is_alike else ()


def any_wound(wound: Wound) -> bool:
    return True


def hurt(body: Body, wound: Wound) -> Body:
    if wound.amount <= 0:
        return body
    wounds, pv = body.wounds, body.pv - wound.amount
    if wounds and (joined := _joined(wounds[-1], wound)):
        wounds = wounds[:-1] + joined
    else:
        wounds = (*(wounds if (len(wounds) + 1) % limits.WOUNDS else _gather(wounds)), _shared(wound))
    if wound.origin == NO_ORIGIN or wound.origin in map(_ORIGIN, reversed(body.sources)):
        return replace(body, pv=pv, wounds=wounds)
    source = Source(body.source_count + 1, wound.origin)
    return replace(body, pv=pv, wounds=wounds, sources=(*body.sources, source), source_count=source.number)


def hurt_down_to(body: Body, wound: Wound, lowest: int) -> Body:
    return hurt(body, wound if body.pv - wound.amount >= lowest else replace(wound, amount=body.pv - lowest))


def _gather(wounds: tuple[Wound, ...]) -> tuple[Wound, ...]:
    """Keep the list short by joining each source's like wounds. What a source owes never changes."""
    gathered: dict[Wound, int] = {}
    for wound in wounds:
        alike = replace(wound, amount=0)
        gathered[alike] = gathered.get(alike, 0) + wound.amount
    return tuple(replace(wound, amount=amount) for wound, amount in gathered.items())


def heal(body: Body, amount: int, heals: Callable[..., bool] = any_wound, *args: object) -> Body:
    """Heal the oldest wounds for which `heals(wound, *args)` holds."""
    if len(body.wounds) >= _MANY and not can_heal(body, heals, *args):
        return body
    left, wounds = amount, []
    for wound in body.wounds:
        if left <= 0 or not heals(wound, *args):
            wounds.append(wound)
        elif wound.amount > left:
            wounds.append(replace(wound, amount=wound.amount - left))
            left = 0
        else:
            left -= wound.amount
    return body if left == amount else replace(body, pv=body.pv + amount - left, wounds=tuple(wounds))


def release(body: Body, slot: int) -> Body:
    """The effect in `slot` has ended, so its wounds are no longer held open."""
    if slot not in map(_HOLDER, body.wounds):
        return body
    wounds = [Wound(w.kind, w.amount, w.origin) if w.held_by == slot else w for w in body.wounds]
    return replace(body, wounds=tuple(wounds))


def overrule(body: Body, new_pv: int, new_max: int, kind: str, origin: Origin) -> Body:
    """Set the PV by fiat; those newly missing are one ordinary wound."""
    more_missing = (new_max - new_pv) - (body.pv_max - body.pv)
    body = hurt(body, Wound(kind, more_missing, origin)) if more_missing > 0 else heal(body, -more_missing)
    return replace(body, pv=new_pv, pv_max=new_max)


def shift_maximum(body: Body, shift: int, gain: int, kind: str) -> Body:
    """His effects now add `shift` to his maximum, and the newest has just given him `gain` PV."""
    own = body.pv_max - body.max_shift
    new_max = min(limits.PV, max(1, own + shift))
    shifted = overrule(body, min(new_max, body.pv + gain), new_max, kind, NO_ORIGIN)
    return replace(shifted, max_shift=new_max - own)


def wither(body: Body, amount: int) -> Body:
    """Lower the maximum and the current PV for good."""
    new_max = max(0, body.pv_max - amount)
    return overrule(body, max(min(0, body.pv), body.pv - amount), new_max, "", NO_ORIGIN)


def grow(body: Body, amount: int) -> Body:
    """Raise the maximum and the current PV for good."""
    gain = min(amount, limits.PV - body.pv_max)
    return replace(body, pv=body.pv + gain, pv_max=body.pv_max + gain)


def forget_sources(body: Body, still_active: Container[Origin]) -> Body:
    """Drop the sources that owe nothing and can hurt no more, so that a sheet does not grow for ever."""
    if all(source.origin in still_active for source in body.sources):
        return body
    owing = {wound.origin for wound in body.wounds}
    kept = tuple(s for s in body.sources if s.origin in owing or s.origin in still_active)
    return body if len(kept) == len(body.sources) else replace(body, sources=kept)


def with_count(body: Body, id: str, value: float) -> Body:
    others = [pair for pair in body.counts if pair[0] != id]
    return replace(body, counts=tuple(sorted([*others, (id, value)]) if value else others))
