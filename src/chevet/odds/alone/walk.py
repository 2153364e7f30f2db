"""Carrying a character's shares from instant to instant."""

import heapq
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK
from chevet.odds.alone.chain import MOST_STATES, Chain, Situation
from chevet.odds.alone.graph import Graph, explore
from chevet.odds.alone.snapshots import Bearing, Snapshot, Spread, Timers, shifted
from chevet.odds.alone.tally import FIT, PV, Crowd, Stretch, Tally, Walked, count, share_of
from chevet.odds.budget import OverBudget, Work
from chevet.odds.shares import NEGLIGIBLE, Plays, Shares

_INSTANT_COST, _COUNT_COST, _SNAPSHOT_COST = 6, 4, 5
_WORTH_VECTORS = 50


class Walk:
    def __init__(self, chain: Chain, shares: Shares, stretch: Stretch, *, may_rise: bool) -> None:
        """The fallen stay as they fell, unless `may_rise`."""
        self._chain, self._shares, self._may_rise = chain, shares, may_rise
        self._plays = shares if isinstance(shares, Plays) else None
        self._walked = Walked(stretch)
        self._waiting: dict[int, dict[Situation, Crowd]] = {}
        self._times: list[int] = []
        self._last_met: dict[Situation, int] = {}
        self._fallen: dict[Bearing, Crowd] = {}
        # The part of the tally that needs no counting: the fallen, and the share that is fit.
        self._kept_up: Tally = [0] * (PV + 1 + len(chain.game.burdens))

    def run(self, spread: Spread, points: Sequence[int]) -> Work[Walked]:
        chain, walked, times, asked = self._chain, self._walked, self._times, self._walked.stretch
        chain.budget.spend(_SNAPSHOT_COST * len(spread))
        for snapshot, share in spread.items():
            situation, wait = chain.next(snapshot.bearing, snapshot.timers)
            self._arrive(asked.start, situation, wait, {chain.bodies.number(snapshot.body): share})
        may_use_vectors = asked.is_last and self._shares.exact
        while times and (now := times[0]) < walked.stretch.end + asked.plays_end:
            self._count(points, now)
            if may_use_vectors and self._keeps_coming_back(now):
                if graph := (yield from explore(chain, self._waiting, asked.end)):
                    yield from self._hand_over(graph, points)
                    return walked
                may_use_vectors = False
            for situation, crowd in self._waiting.pop(heapq.heappop(times)).items():
                self._play(now, situation, crowd)
                if chain.budget.ends_slice():
                    yield
            if chain.size() > MOST_STATES:
                raise OverBudget
        self._count(points, walked.stretch.end + walked.stretch.is_last)
        if walked.stretch.is_last:
            self._finish()
        else:
            yield from self._pause(walked.stretch.end)
        return walked

    def _keeps_coming_back(self, now: int) -> bool:
        """Vectors pay once a situation has come back, and will do so often, or with many bodies."""
        for situation, crowd in self._waiting[now].items():
            if situation in self._last_met:
                returns = (self._walked.stretch.end - now) / (now - self._last_met[situation])
                if returns * (len(crowd) + 8) > _WORTH_VECTORS:
                    return True
        return False

    def _arrive(self, now: int, situation: Situation, wait: int, crowd: Crowd) -> None:
        bodies, bearing = self._chain.bodies, situation.bearing
        if not (self._may_rise or bodies.fallen.isdisjoint(crowd)):
            self._set_fallen_aside(bearing, crowd)
            if not crowd:
                return
        if bearing.is_clear and (fit := share_of(bodies.fit, crowd)):
            self._kept_up[FIT] += fit
            self._walked.fit_changes[now] += self._shares.size(fit)
        layer = self._waiting.get(due := now + wait)
        if layer is None:
            self._waiting[due] = {situation: crowd}
            heapq.heappush(self._times, due)
        elif (there := layer.setdefault(situation, crowd)) is not crowd:
            for body, share in crowd.items():
                there[body] = there[body] + share if body in there else share

    def _leave(self, now: int, situation: Situation, crowd: Crowd) -> None:
        if situation.bearing.is_clear and (fit := share_of(self._chain.bodies.fit, crowd)):
            self._kept_up[FIT] -= fit
            self._walked.fit_changes[now] -= self._shares.size(fit)

    def _set_fallen_aside(self, bearing: Bearing, crowd: Crowd) -> None:
        bodies, fallen, there = self._chain.bodies, {}, self._fallen.setdefault(bearing, {})
        for body in bodies.fallen.intersection(crowd):
            fallen[body] = share = crowd.pop(body)
            there[body] = there.get(body, 0) + share
        count(self._kept_up, bearing, fallen, bodies, self._shares)

    def _play(self, now: int, situation: Situation, crowd: Crowd) -> None:
        chain, walked = self._chain, self._walked
        chain.budget.spent += _INSTANT_COST
        self._leave(now, situation, crowd)
        reached: dict[int, Crowd] = defaultdict(dict)
        for key, share in chain.play(situation, crowd, now, walked.stretch.end - now, self._plays).items():
            reached[key >> BODY_BITS][key & BODY_MASK] = share
        if crowd:  # not all were idle
            self._last_met[situation] = now
        for end, arrived in reached.items():
            target, wait = situation.leads.get(end) or chain.lead(situation, end)
            self._arrive(now, target, wait, arrived)
            if calls := target.bearing.calls:
                walked.stretch = Stretch(walked.stretch.start, now, is_last=False)
                walked.changes_others |= not all(call.for_the_agenda for call in calls)

    def _count(self, points: Sequence[int], before: int) -> None:
        """Tally the points that come before this moment."""
        tallies = self._walked.tallies
        if (missing := bisect_left(points, before) - len(tallies)) > 0:
            tallies += [self._tally()] * missing

    def _tally(self) -> Tally:
        tally, chain = self._kept_up.copy(), self._chain
        for layer in self._waiting.values():
            chain.budget.spent += _COUNT_COST * len(layer)
            for situation, crowd in layer.items():
                count(tally, situation.bearing, crowd, chain.bodies, self._shares)
        return tally

    def _pause(self, now: int) -> Work[None]:
        for due, layer in self._waiting.items():
            for situation, crowd in layer.items():
                self._leave(now, situation, crowd)
                self._keep(situation.bearing, crowd, shifted(situation.timers, due - now))
                if self._chain.budget.ends_slice():
                    yield
        for bearing, crowd in self._fallen.items():
            self._keep(bearing, crowd, ())

    def _keep(self, bearing: Bearing, crowd: Crowd, timers: Timers) -> None:
        end, bodies = self._walked.end, self._chain.bodies.all
        self._chain.budget.spent += len(crowd)
        for body, share in crowd.items():
            if share >= NEGLIGIBLE:
                snapshot = Snapshot(bearing, timers, bodies[body])
                end[snapshot] = end.get(snapshot, 0) + share

    def _finish(self) -> None:
        crowds = [(s.bearing, crowd) for layer in self._waiting.values() for s, crowd in layer.items()]
        walked, size = self._walked, self._shares.size
        by_body: Crowd = defaultdict(int)
        for bearing, crowd in (*crowds, *self._fallen.items()):
            walked.bearings[bearing] += size(sum(crowd.values()))
            for body, share in crowd.items():
                by_body[body] += share
        for body, share in by_body.items():
            walked.bodies[self._chain.bodies.all[body]] += size(share)

    def _hand_over(self, graph: Graph, points: Sequence[int]) -> Work[None]:
        # NumPy takes longer to import than most questions take to answer.
        from chevet.odds.alone.vectors import Flow

        yield from Flow(graph, self._chain, self._walked).run(
            self._tally(), points[len(self._walked.tallies) :]
        )
        self._waiting = {due: layer for due, layer in self._waiting.items() if due > graph.horizon}
        self._finish()
