"""Carrying one character's distribution from instant to instant, exactly."""

import heapq
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK
from chevet.odds.alone.chain import FOREVER, MOST_STATES, Chain, Situation
from chevet.odds.alone.graph import explore
from chevet.odds.alone.states import Distribution, State, Status, shifted
from chevet.odds.alone.tally import FIT, PV, BodyShares, History, Tally, count, share_of
from chevet.odds.budget import OverBudget, Tied, Work
from chevet.odds.dice import NEGLIGIBLE

_INSTANT_COST, _COUNT_COST, _STATE_COST = 6, 4, 5
_WORTH_VECTORS = 50


class Walk:
    """Plays every timer due up to `end` included, and leaves in `history` a tally for each point."""

    def __init__(self, chain: Chain, end: int, points: Sequence[int], *, follows_fallen: bool) -> None:
        self._chain, self._end, self._points, self._follows_fallen = chain, end, points, follows_fallen
        self.history = History()
        self._waiting: dict[int, dict[Situation, BodyShares]] = {}  # by time due
        self._times: list[int] = []
        self._last_met: dict[Situation, int] = {}
        self._fallen: dict[Status, BodyShares] = {}  # those who are no longer followed
        # The part of the tally that needs no counting: those fallen, and the share that is fit.
        self._kept_up: Tally = [0] * (PV + 1 + len(chain.game.burdens))

    def run(self, distribution: Distribution, start: int, *, is_last: bool) -> Work[Distribution]:
        """Give his distribution at the end. The last walk fills in the rest of `history` instead."""
        chain, times = self._chain, self._times
        chain.budget.spend(_STATE_COST * len(distribution))
        for state, share in distribution.items():
            self._arrive(
                start, *chain.next(state.status, state.timers), {chain.bodies.number(state.body): share}
            )
        while times and (now := times[0]) <= self._end:
            self._count(now)
            if is_last and not self._follows_fallen and self._keeps_coming_back(now):
                yield from self._go_on_with_vectors()
                break
            for situation, weights in self._waiting.pop(heapq.heappop(times)).items():
                self._play(now, situation, weights)
                if chain.budget.ends_slice():
                    yield
            if chain.size() > MOST_STATES:
                raise OverBudget
        self._count(self._end + 1)
        if is_last:
            self._finish()
        return {} if is_last else (yield from self._pause())

    def _keeps_coming_back(self, now: int) -> bool:
        """Vectors pay once a situation has come back, and will do so often, or with many bodies."""
        for situation, weights in self._waiting[now].items():
            if situation in self._last_met:
                returns = (self._end - now) / (now - self._last_met[situation])
                if returns * (len(weights) + 8) > _WORTH_VECTORS:
                    return True
        return False

    def _arrive(self, now: int, situation: Situation, wait: int, weights: BodyShares) -> None:
        chain, status = self._chain, situation.status
        if status.calls:
            raise Tied
        if not chain.bodies.fallen.isdisjoint(weights):
            fallen = {body: weights.pop(body) for body in sorted(chain.bodies.fallen.intersection(weights))}
            if self._follows_fallen:
                for body, share in fallen.items():
                    later, delay, floored = chain.fallen(situation, wait, body)
                    self._wait(now + delay, later, {floored: share})
            else:
                count(self._kept_up, status, fallen, chain.bodies)
                _add(self._fallen.setdefault(status, {}), fallen)
        if weights:
            self._count_fit(now, situation, weights, 1)
            self._wait(now + wait, situation, weights)

    def _wait(self, due: int, situation: Situation, weights: BodyShares) -> None:
        if due not in self._waiting:
            self._waiting[due] = {}
            heapq.heappush(self._times, due)
        if (there := self._waiting[due].setdefault(situation, weights)) is not weights:
            _add(there, weights)

    def _count_fit(self, now: int, situation: Situation, weights: BodyShares, sign: int) -> None:
        if situation.status.is_clear and (fit := share_of(self._chain.bodies.fit, weights)):
            self._kept_up[FIT] += sign * fit
            self.history.fit_changes[now] += sign * fit

    def _play(self, now: int, situation: Situation, weights: BodyShares) -> None:
        chain = self._chain
        chain.budget.spent += _INSTANT_COST
        self._count_fit(now, situation, weights, -1)
        reached: dict[int, BodyShares] = defaultdict(dict)
        for key, share in chain.play(situation, weights, now, self._end - now).items():
            reached[key >> BODY_BITS][key & BODY_MASK] = share
        if weights:  # not all were idle
            self._last_met[situation] = now
        for end, arrived in reached.items():
            self._arrive(now, *(situation.leads.get(end) or chain.lead(situation, end)), arrived)

    def _count(self, before: int) -> None:
        """Tally the points that come before this moment."""
        if (missing := bisect_left(self._points, before) - len(self.history.tallies)) > 0:
            self.history.tallies += [self._tally()] * missing

    def _all_waiting(self) -> Iterator[tuple[int, Situation, BodyShares]]:
        return ((due, *waiting) for due, layer in self._waiting.items() for waiting in layer.items())

    def _tally(self) -> Tally:
        tally = self._kept_up.copy()
        for _, situation, weights in self._all_waiting():
            self._chain.budget.spent += _COUNT_COST
            count(tally, situation.status, weights, self._chain.bodies)
        return tally

    def _pause(self) -> Work[Distribution]:
        chain, end = self._chain, defaultdict[State, float](float)
        fallen = [(FOREVER, Situation(status, ()), weights) for status, weights in self._fallen.items()]
        for due, situation, weights in (*self._all_waiting(), *fallen):
            self._count_fit(self._end, situation, weights, -1)
            timers = shifted(situation.timers, 0 if due >= FOREVER else due - self._end)
            for body, share in weights.items():
                if share >= NEGLIGIBLE:
                    end[State(situation.status, timers, chain.bodies.all[body])] += share
            chain.budget.spent += len(weights)
            if chain.budget.ends_slice():
                yield
        return end

    def _finish(self) -> None:
        standing = [(situation.status, weights) for _, situation, weights in self._all_waiting()]
        for status, weights in (*standing, *self._fallen.items()):
            self.history.statuses[status] += sum(weights.values())
            for body, share in weights.items():
                self.history.bodies[self._chain.bodies.all[body]] += share

    def _go_on_with_vectors(self) -> Work[None]:
        # NumPy takes longer to import than most questions take to answer.
        from chevet.odds.alone.vectors import Flow

        graph = yield from explore(self._chain, self._waiting, self._end)
        flow = Flow(graph, self._chain, self.history)
        yield from flow.run(self._tally(), self._points[len(self.history.tallies) :])
        self._waiting = {due: layer for due, layer in self._waiting.items() if due > self._end}


def _add(to: BodyShares, weights: BodyShares) -> None:
    for body, share in weights.items():
        to[body] = to[body] + share if body in to else share
