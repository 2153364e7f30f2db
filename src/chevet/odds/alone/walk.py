"""Carrying a character's shares from instant to instant."""

import heapq
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK
from chevet.odds.alone.chain import MOST_STATES, Chain, Situation
from chevet.odds.alone.graph import Graph, explore
from chevet.odds.alone.states import Distribution, State, Status, Timers, shifted
from chevet.odds.alone.tally import FIT, PV, BodyShares, Interval, Tally, WalkResult, count, share_of
from chevet.odds.budget import OverBudget, Work
from chevet.odds.shares import NEGLIGIBLE, Plays, Shares

_INSTANT_COST, _COUNT_COST, _STATE_COST = 6, 4, 5
_WORTH_VECTORS = 50


class Walk:
    def __init__(self, chain: Chain, shares: Shares, interval: Interval, *, may_rise: bool) -> None:
        """The fallen stay as they fell, unless `may_rise`."""
        self._chain, self._shares, self._may_rise = chain, shares, may_rise
        self._plays = shares if isinstance(shares, Plays) else None
        self._result = WalkResult(interval)
        self._waiting: dict[int, dict[Situation, BodyShares]] = {}
        self._times: list[int] = []
        self._last_met: dict[Situation, int] = {}
        self._fallen: dict[Status, BodyShares] = {}
        # The part of the tally that needs no counting: the fallen, and the share that is fit.
        self._kept_up: Tally = [0] * (PV + 1 + len(chain.game.burdens))

    def run(self, distribution: Distribution, points: Sequence[int]) -> Work[WalkResult]:
        chain, result, times, asked = self._chain, self._result, self._times, self._result.interval
        chain.budget.spend(_STATE_COST * len(distribution))
        for state, share in distribution.items():
            situation, wait = chain.next(state.status, state.timers)
            self._arrive(asked.start, situation, wait, {chain.bodies.number(state.body): share})
        may_use_vectors = asked.is_last and self._shares.exact
        while times and (now := times[0]) < result.interval.end + asked.plays_end:
            self._count(points, now)
            if may_use_vectors and self._keeps_coming_back(now):
                if graph := (yield from explore(chain, self._waiting, asked.end)):
                    yield from self._hand_over(graph, points)
                    return result
                may_use_vectors = False
            for situation, weights in self._waiting.pop(heapq.heappop(times)).items():
                self._play(now, situation, weights)
                if chain.budget.ends_slice():
                    yield
            if chain.size() > MOST_STATES:
                raise OverBudget
        self._count(points, result.interval.end + result.interval.is_last)
        if result.interval.is_last:
            self._finish()
        else:
            yield from self._pause(result.interval.end)
        return result

    def _keeps_coming_back(self, now: int) -> bool:
        """Vectors pay once a situation has come back, and will do so often, or with many bodies."""
        for situation, weights in self._waiting[now].items():
            if situation in self._last_met:
                returns = (self._result.interval.end - now) / (now - self._last_met[situation])
                if returns * (len(weights) + 8) > _WORTH_VECTORS:
                    return True
        return False

    def _arrive(self, now: int, situation: Situation, wait: int, weights: BodyShares) -> None:
        bodies, status = self._chain.bodies, situation.status
        if not (self._may_rise or bodies.fallen.isdisjoint(weights)):
            self._set_fallen_aside(status, weights)
            if not weights:
                return
        if status.is_clear and (fit := share_of(bodies.fit, weights)):
            self._kept_up[FIT] += fit
            self._result.fit_changes[now] += self._shares.size(fit)
        layer = self._waiting.get(due := now + wait)
        if layer is None:
            self._waiting[due] = {situation: weights}
            heapq.heappush(self._times, due)
        elif (there := layer.setdefault(situation, weights)) is not weights:
            for body, share in weights.items():
                there[body] = there[body] + share if body in there else share

    def _leave(self, now: int, situation: Situation, weights: BodyShares) -> None:
        if situation.status.is_clear and (fit := share_of(self._chain.bodies.fit, weights)):
            self._kept_up[FIT] -= fit
            self._result.fit_changes[now] -= self._shares.size(fit)

    def _set_fallen_aside(self, status: Status, weights: BodyShares) -> None:
        bodies, fallen, there = self._chain.bodies, {}, self._fallen.setdefault(status, {})
        for body in bodies.fallen.intersection(weights):
            fallen[body] = share = weights.pop(body)
            there[body] = there.get(body, 0) + share
        count(self._kept_up, status, fallen, bodies, self._shares)

    def _play(self, now: int, situation: Situation, weights: BodyShares) -> None:
        chain, result = self._chain, self._result
        chain.budget.spent += _INSTANT_COST
        self._leave(now, situation, weights)
        reached: dict[int, BodyShares] = defaultdict(dict)
        for key, share in chain.play(situation, weights, now, result.interval.end - now, self._plays).items():
            reached[key >> BODY_BITS][key & BODY_MASK] = share
        if weights:  # not all were idle
            self._last_met[situation] = now
        for end, arrived in reached.items():
            target, wait = situation.leads.get(end) or chain.lead(situation, end)
            self._arrive(now, target, wait, arrived)
            if calls := target.status.calls:
                result.interval = Interval(result.interval.start, now, is_last=False)
                result.changes_others |= not all(call.for_the_agenda for call in calls)

    def _count(self, points: Sequence[int], before: int) -> None:
        """Tally the points that come before this moment."""
        tallies = self._result.tallies
        if (missing := bisect_left(points, before) - len(tallies)) > 0:
            tallies += [self._tally()] * missing

    def _tally(self) -> Tally:
        tally, chain = self._kept_up.copy(), self._chain
        for layer in self._waiting.values():
            chain.budget.spent += _COUNT_COST * len(layer)
            for situation, weights in layer.items():
                count(tally, situation.status, weights, chain.bodies, self._shares)
        return tally

    def _pause(self, now: int) -> Work[None]:
        for due, layer in self._waiting.items():
            for situation, weights in layer.items():
                self._leave(now, situation, weights)
                self._keep(situation.status, weights, shifted(situation.timers, due - now))
                if self._chain.budget.ends_slice():
                    yield
        for status, weights in self._fallen.items():
            self._keep(status, weights, ())

    def _keep(self, status: Status, weights: BodyShares, timers: Timers) -> None:
        end, bodies = self._result.end, self._chain.bodies.all
        self._chain.budget.spent += len(weights)
        for body, share in weights.items():
            if share >= NEGLIGIBLE:
                state = State(status, timers, bodies[body])
                end[state] = end.get(state, 0) + share

    def _finish(self) -> None:
        groups = [(s.status, weights) for layer in self._waiting.values() for s, weights in layer.items()]
        result, size = self._result, self._shares.size
        by_body: BodyShares = defaultdict(int)
        for status, weights in (*groups, *self._fallen.items()):
            result.statuses[status] += size(sum(weights.values()))
            for body, share in weights.items():
                by_body[body] += share
        for body, share in by_body.items():
            result.bodies[self._chain.bodies.all[body]] += size(share)

    def _hand_over(self, graph: Graph, points: Sequence[int]) -> Work[None]:
        # NumPy takes longer to import than most questions take to answer.
        from chevet.odds.alone.vectors import Flow

        yield from Flow(graph, self._chain, self._result).run(
            self._tally(), points[len(self._result.tallies) :]
        )
        self._waiting = {due: layer for due, layer in self._waiting.items() if due > graph.horizon}
        self._finish()
