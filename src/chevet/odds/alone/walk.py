"""Carrying a character's shares from instant to instant."""

import heapq
from collections import defaultdict
from collections.abc import Sequence

from chevet.odds.alone.chain import MOST_STATES, Chain, Situation
from chevet.odds.alone.graph import Graph, explore
from chevet.odds.alone.snapshots import Bearing, Snapshot, Spread, Timers, shifted
from chevet.odds.alone.tally import PV, Crowd, Stretch, Walked, count, fit_share
from chevet.odds.budget import OverBudget, Work
from chevet.odds.shares import NEGLIGIBLE, Share, Shares

_INSTANT_COST, _COUNT_COST, _SNAPSHOT_COST = 6, 4, 5
_WORTH_VECTORS = 50


class Walk:
    def __init__(self, chain: Chain, shares: Shares, stretch: Stretch, *, may_rise: bool) -> None:
        """The fallen stay as they fell, unless `may_rise`."""
        self._chain, self._shares, self._may_rise = chain, shares, may_rise
        self._walked = Walked(stretch)
        self._waiting: dict[int, dict[Situation, Crowd]] = {}
        self._times: list[int] = []
        self._last_met: dict[Situation, int] = {}
        self._fallen: list[tuple[Bearing, Crowd]] = []
        self._fallen_counted = 0
        self._fallen_tally = [0] * (PV + 1 + len(chain.game.burdens))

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
            self._finish(
                [(s.bearing, crowd) for layer in self._waiting.values() for s, crowd in layer.items()]
            )
        else:
            self._pause(walked.stretch.end)
        return walked

    def _keeps_coming_back(self, now: int) -> bool:
        """Vectors pay once a situation has come back, and will do so often, or with many bodies."""
        left = self._walked.stretch.end - now
        for situation, crowd in self._waiting[now].items():
            if situation in self._last_met and left * (len(crowd) + 8) > _WORTH_VECTORS * (
                now - self._last_met[situation]
            ):
                return True
        return False

    def _arrive(self, now: int, situation: Situation, wait: int, crowd: Crowd) -> None:
        if situation.bearing.is_clear and (fit := fit_share(crowd, self._chain.bodies)):
            self._walked.fit_changes[now] += self._shares.size(fit)
        layer = self._waiting.get(due := now + wait)
        if layer is None:
            layer = self._waiting[due] = {}
            heapq.heappush(self._times, due)
        if (there := layer.setdefault(situation, crowd)) is not crowd:
            for body, share in crowd.items():
                there[body] = there.get(body, 0) + share

    def _play(self, now: int, situation: Situation, crowd: Crowd) -> None:
        chain, walked = self._chain, self._walked
        chain.budget.spent += _INSTANT_COST
        self._leave(now, situation, crowd)
        if not crowd:
            return
        for (target, wait), arrived in chain.play(
            situation, crowd, now, walked.stretch.end - now, self._shares
        ):
            self._arrive(now, target, wait, arrived)
            if calls := target.bearing.calls:
                walked.stretch = Stretch(walked.stretch.start, now, is_last=False)
                walked.changes_others |= not all(call.for_the_agenda for call in calls)
        if not situation.may_idle or situation.outcomes:
            self._last_met[situation] = now

    def _leave(self, now: int, situation: Situation, crowd: Crowd) -> None:
        """The fallen are set aside, and the others no longer count where they were."""
        bodies = self._chain.bodies
        if not (self._may_rise or bodies.fallen.isdisjoint(crowd)):
            fallen = crowd.keys() & bodies.fallen
            self._fallen.append((situation.bearing, {body: crowd.pop(body) for body in fallen}))
        if situation.bearing.is_clear and (fit := fit_share(crowd, bodies)):
            self._walked.fit_changes[now] -= self._shares.size(fit)

    def _count(self, points: Sequence[int], before: int) -> None:
        """Tally the points that come before this moment."""
        tallies = self._walked.tallies
        if len(tallies) < len(points) and points[len(tallies)] < before:
            tally = self._tally()
            while len(tallies) < len(points) and points[len(tallies)] < before:
                tallies.append(tally)

    def _tally(self) -> list[Share]:
        bodies, shares = self._chain.bodies, self._shares
        if self._fallen_counted < len(self._fallen):
            self._fallen_tally = count(
                self._fallen[self._fallen_counted :], bodies, shares, self._fallen_tally
            )
            self._fallen_counted = len(self._fallen)
        crowds = [(s.bearing, crowd) for layer in self._waiting.values() for s, crowd in layer.items()]
        self._chain.budget.spend(_COUNT_COST * len(crowds))
        return count(crowds, bodies, shares, self._fallen_tally)

    def _pause(self, now: int) -> None:
        for due, layer in self._waiting.items():
            for situation, crowd in layer.items():
                self._leave(now, situation, crowd)
                self._keep(situation.bearing, crowd, shifted(situation.timers, due - now))
        for bearing, crowd in self._fallen:
            self._keep(bearing, crowd, ())

    def _keep(self, bearing: Bearing, crowd: Crowd, timers: Timers) -> None:
        end, bodies = self._walked.end, self._chain.bodies.all
        for body, share in crowd.items():
            if share >= NEGLIGIBLE:
                snapshot = Snapshot(bearing, timers, bodies[body])
                end[snapshot] = end.get(snapshot, 0) + share

    def _finish(self, crowds: list[tuple[Bearing, Crowd]]) -> None:
        walked, size, by_body = self._walked, self._shares.size, defaultdict[int, Share](int)
        for bearing, crowd in (*crowds, *self._fallen):
            walked.bearings[bearing] += size(sum(crowd.values()))
            for body, share in crowd.items():
                by_body[body] += share
        for body, share in by_body.items():
            walked.bodies[self._chain.bodies.all[body]] += size(share)

    def _hand_over(self, graph: Graph, points: Sequence[int]) -> Work[None]:
        # NumPy takes longer to import than most questions take to answer.
        from chevet.odds.alone.vectors import flow

        yield from flow(graph, self._chain, self._walked.stretch.end, points, self._tally(), self._walked)
        self._finish([])
