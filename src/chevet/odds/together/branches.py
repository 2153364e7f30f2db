"""A branch is a part of the future in which the table is the same, whatever each character's state.

With probabilities, characters are independent within a branch, so five travellers cost five times one and
not their product. Whatever ties them splits the branch, and branches join again when they can.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.state import World
from chevet.core.play.run import Task
from chevet.odds.alone.snapshots import Spread
from chevet.odds.shares import Share, Shares

Cast = dict[str, Spread]  # by id
_address = id


class Savepoint(Struct, frozen=True):
    """What a refused command goes back to. A spread is missing once it can no longer be told."""

    world: World
    cast: Cast
    entry: int  # of the agenda, if the command comes from there


class Branch(Struct, frozen=True):
    """The characters of `world` are blanks: what changes with time is in `cast`.

    With plays, a spread may also speak of plays that are not the branch's: read it through `spread_of`.
    """

    world: World
    cast: Cast
    tasks: tuple[Task, ...]  # the next one first
    share: Share
    saved: Savepoint | None = None


def spread_of(branch: Branch, id: str, shares: Shares) -> Spread:
    spread, plays = branch.cast[id], branch.share
    if shares.exact or plays == shares.everything:
        return spread
    return {snapshot: own for snapshot, share in spread.items() if (own := share & plays)}


def narrow(branch: Branch, id: str, part: Spread, becomes: Spread, shares: Shares) -> Branch:
    """The branch where a character is in `part` of his spread, which then `becomes` another."""
    whole, saved = sum(part.values()), branch.saved
    if not shares.exact:
        return replace(branch, cast=branch.cast | {id: becomes}, share=whole)
    before = _scaled(part, 1 / whole)
    after = before if becomes is part else _scaled(becomes, 1 / whole)
    if saved:
        cast = saved.cast.copy()
        if cast.pop(id, None) is branch.cast[id]:
            cast[id] = before
        saved = replace(saved, cast=cast)
    return Branch(branch.world, branch.cast | {id: after}, branch.tasks, branch.share * whole, saved)


def _scaled(spread: Spread, factor: float) -> Spread:
    return {snapshot: share * factor for snapshot, share in spread.items()}


def join(branches: list[Branch], shares: Shares) -> list[Branch]:
    """Under the first one's world and tasks. Probabilities join only if they differ by one character."""
    first = branches[0]
    varying = [id for id, spread in first.cast.items() if any(b.cast[id] is not spread for b in branches)]
    if not shares.exact or len(varying) < 2:
        return [_mix(branches, varying, shares)]
    keyed = [(branch, {id: _key(branch.cast[id]) for id in varying}) for branch in branches]
    for id in varying:
        alike = defaultdict(list)
        for branch, keys in keyed:
            alike[tuple(key for other, key in keys.items() if other != id)].append((branch, keys))
        keyed = []
        for group in alike.values():
            branch, keys = group[0]
            if len(group) > 1:
                branch = _mix([branch for branch, _ in group], [id], shares)
                keys = keys | {id: _key(branch.cast[id])}
            keyed.append((branch, keys))
    return [branch for branch, _ in keyed]


def _key(spread: Spread) -> object:
    return frozenset([(snapshot, round(share, 13)) for snapshot, share in spread.items()])


def _mix(branches: list[Branch], varying: Sequence[str], shares: Shares) -> Branch:
    whole, cast = sum([branch.share for branch in branches]), branches[0].cast.copy()
    for id in varying:
        # Many branches share a spread, which is then read once.
        spreads, parts = {}, defaultdict[int, Share](int)
        for branch in branches:
            spreads[_address(branch.cast[id])] = branch.cast[id]
            parts[_address(branch.cast[id])] += branch.share
        mixed: Spread = defaultdict(int)
        for address, part in parts.items():
            weight = part / whole if shares.exact else part
            for snapshot, share in spreads[address].items():
                if own := shares.both(share, weight):
                    mixed[snapshot] += own
        cast[id] = mixed
    return replace(branches[0], cast=cast, share=whole)
