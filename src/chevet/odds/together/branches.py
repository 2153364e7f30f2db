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
from chevet.odds.alone.states import Distribution
from chevet.odds.shares import Share, Shares

Distributions = dict[str, Distribution]  # by id
_address = id


class Savepoint(Struct, frozen=True):
    """What a refused command goes back to. A distribution is missing once it can no longer be told."""

    world: World
    states: Distributions
    entry: int  # of the agenda, if the command comes from there


class Branch(Struct, frozen=True):
    """The characters of `world` are blanks: what changes with time is in `states`.

    A distribution may include plays of other branches: read it through `distribution_of`.
    """

    world: World
    states: Distributions
    tasks: tuple[Task, ...]  # the next one first
    share: Share
    saved: Savepoint | None = None


def distribution_of(branch: Branch, id: str, shares: Shares) -> Distribution:
    distribution, plays = branch.states[id], branch.share
    if shares.exact or plays == shares.everything:
        return distribution
    return {state: own for state, share in distribution.items() if (own := share & plays)}


def narrow(branch: Branch, id: str, part: Distribution, becomes: Distribution, shares: Shares) -> Branch:
    """The branch where a character is in `part` of his distribution, which then `becomes` another."""
    whole, saved = sum(part.values()), branch.saved
    if not shares.exact:
        return replace(branch, states=branch.states | {id: becomes}, share=whole)
    before = _scaled(part, 1 / whole)
    after = before if becomes is part else _scaled(becomes, 1 / whole)
    if saved:
        states = saved.states.copy()
        if states.pop(id, None) is branch.states[id]:
            states[id] = before
        saved = replace(saved, states=states)
    return Branch(branch.world, branch.states | {id: after}, branch.tasks, branch.share * whole, saved)


def _scaled(distribution: Distribution, factor: float) -> Distribution:
    return {state: share * factor for state, share in distribution.items()}


def join(branches: list[Branch], shares: Shares) -> list[Branch]:
    """Under the first one's world and tasks. Probabilities join only if they differ by one character."""
    first = branches[0]
    varying = [
        id
        for id, distribution in first.states.items()
        if any(b.states[id] is not distribution for b in branches)
    ]
    if not shares.exact or len(varying) < 2:
        return [_mix(branches, varying, shares)]
    keyed = [(branch, {id: _key(branch.states[id]) for id in varying}) for branch in branches]
    for id in varying:
        alike = defaultdict(list)
        for branch, keys in keyed:
            alike[tuple(key for other, key in keys.items() if other != id)].append((branch, keys))
        keyed = []
        for group in alike.values():
            branch, keys = group[0]
            if len(group) > 1:
                branch = _mix([branch for branch, _ in group], [id], shares)
                keys = keys | {id: _key(branch.states[id])}
            keyed.append((branch, keys))
    return [branch for branch, _ in keyed]


def _key(distribution: Distribution) -> object:
    return frozenset([(state, round(share, 13)) for state, share in distribution.items()])


def _mix(branches: list[Branch], varying: Sequence[str], shares: Shares) -> Branch:
    whole, states = sum([branch.share for branch in branches]), branches[0].states.copy()
    for id in varying:
        # Many branches share a distribution, which is then read once.
        distributions, parts = {}, defaultdict[int, Share](int)
        for branch in branches:
            distributions[_address(branch.states[id])] = branch.states[id]
            parts[_address(branch.states[id])] += branch.share
        mixed: Distribution = defaultdict(int)
        for address, part in parts.items():
            weight = part / whole if shares.exact else part
            for state, share in distributions[address].items():
                if own := shares.both(share, weight):
                    mixed[state] += own
        states[id] = mixed
    return replace(branches[0], states=states, share=whole)
