"""The graph of every state that a character can reach before the horizon.

A state is a situation (sheet, effects, and timers counted from the next one due) and a body. It holds no
absolute time, so a day that repeats is worked out once.
"""

import heapq
from itertools import compress
from typing import Any

from msgspec.structs import replace

from chevet.core.model.body import Body
from chevet.core.model.state import AnyCharacter
from chevet.core.notation.clock import DAY, time_of_day
from chevet.odds.branching import Brancher, OverBudget
from chevet.odds.instants import Situation, Timers, Tracer
from chevet.odds.tally import Case, Start, Tally, is_clear
from chevet.odds.tracing import MISMATCH, Bodies, Instruction, TracedActor

# The wait of a state that nothing will change any more.
FOREVER = -1
_STAGE_COST, _NODE_COST, _EDGE_COST = 12, 3, 0.45
# Bounds memory, whatever the effort asked for.
MOST_EDGES = 6_000_000


# One outcome of an instant: its chance, what it does to the body, and where it leads.
Trace = tuple[float, list[Instruction], "Stage"]


class Stage(dict[int, int]):
    """A situation with the wait before its next instant. It maps each body to its node."""

    __slots__ = ("graph", "is_clear", "may_rest", "situation", "tables", "wait")

    def __init__(self, graph: "Graph", situation: Situation, wait: int) -> None:
        self.graph, self.situation, self.wait = graph, situation, wait
        self.tables = graph.tables.setdefault(situation, [])
        self.is_clear = is_clear(situation)
        self.may_rest = graph.is_at_ease(situation, Body(1, 1))

    def __missing__(self, number: int) -> int:
        graph, body = self.graph, self.graph.bodies.all[number]
        burdens = tuple(graph.case.game.burdens(body).values())
        if body.pv <= 0:
            node = graph.final_node((1, 0, 0, 0, *burdens))
        else:
            tally = (
                0,
                self.is_clear,
                self.is_clear and not body.wounds and not any(burdens),
                body.pv,
                *burdens,
            )
            if self.wait == FOREVER or (self.may_rest and graph.is_at_ease(self.situation, body)):
                node = graph.final_node(tally)
            else:
                node = graph.add_node(self, number, tally)
        self[number] = node
        return node


class Edges:
    """The edges out of the nodes that share a wait, in runs of equal chance."""

    def __init__(self) -> None:
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.chances: list[float] = []
        self.lengths: list[int] = []


class Graph:
    def __init__(self, case: Case, brancher: Brancher, starts: list[Start], *, keeps_hour: bool) -> None:
        self.case, self.brancher, self.keeps_hour = case, brancher, keeps_hour
        self.rules = case.game.rules(case.world.table)
        self.character: AnyCharacter = starts[0][2]
        self.bodies = Bodies(
            case.game.wound_classes([start[2] for start in starts], self.rules), brancher.budget
        )
        self.tallies: list[Tally] = []
        self.waits: list[int] = []
        self.edges: dict[int, Edges] = {}
        self.tables: dict[Situation, list[list[Trace]]] = {}
        self.entries: list[tuple[int, float, int]] = []  # when, how likely, which node
        self._tracer = Tracer(case, TracedActor(case.who, self.rules, brancher, self.bodies))
        self._stages: dict[tuple[Situation, int], Stage] = {}
        self._finals: dict[Tally, int] = {}
        self._now = 0
        self._times: list[int] = []
        self._unexplored: dict[int, dict[int, tuple[Stage, list[int]]]] = {}
        self._explore(starts)

    def is_at_ease(self, situation: Situation, body: Body) -> bool:
        character = replace(
            self.character,
            sheet=situation.sheet,
            effects=situation.effects,
            timers=situation.timers,
            body=body,
        )
        return self.case.game.is_at_ease(character, self.rules)

    def final_node(self, tally: Tally) -> int:
        node = self._finals.setdefault(tally, len(self.tallies))
        if node == len(self.tallies):
            self.tallies.append(tally)
            self.waits.append(FOREVER)
        return node

    def add_node(self, stage: Stage, body: int, tally: Tally) -> int:
        due = self._now + stage.wait
        if due <= self.case.horizon:
            layer = self._unexplored.get(due)
            if layer is None:
                layer = self._unexplored[due] = {}
                heapq.heappush(self._times, due)
            if id(stage) in layer:
                layer[id(stage)][1].append(body)
            else:
                layer[id(stage)] = stage, [body]
        self.tallies.append(tally)
        self.waits.append(stage.wait)
        return len(self.waits) - 1

    def _stage(
        self, sheet: Any, effects: tuple[Any, ...], timers: Timers, now: int, hour: int | None
    ) -> Stage:
        wait = FOREVER
        if timers:
            first = timers[0][0]
            wait = first - now
            timers = tuple([(due - first, stage, slot, tag, pace) for due, stage, slot, tag, pace in timers])
        key = Situation(sheet, effects, timers, None if hour is None else (hour + wait) % DAY), wait
        stage = self._stages.get(key)
        if stage is None:
            stage = self._stages[key] = Stage(self, *key)
        return stage

    def _explore(self, starts: list[Start]) -> None:
        """In order of time, so that a node is first met at the earliest moment at which it can be."""
        waiting = sorted(starts, key=lambda start: -start[0])
        while waiting or self._times:
            if waiting and (not self._times or waiting[-1][0] <= self._times[0]):
                self._now, weight, character = waiting.pop()
                hour = time_of_day(self._now) if self.keeps_hour else None
                stage = self._stage(character.sheet, character.effects, character.timers, self._now, hour)
                self.entries.append((self._now, weight, stage[self.bodies.number(character.body)]))
            else:
                self._now = heapq.heappop(self._times)
                for stage, bodies in self._unexplored.pop(self._now).values():
                    self._expand(stage, bodies)

    def _expand(self, stage: Stage, bodies: list[int]) -> None:
        edges = self.edges.get(stage.wait) or self.edges.setdefault(stage.wait, Edges())
        position = 0
        while bodies:
            if position == len(stage.tables):
                stage.tables.append(self._table(stage.situation, position, bodies[0]))
            table = stage.tables[position]
            position += 1
            self.brancher.budget.spend(len(bodies) * (_NODE_COST + _EDGE_COST * len(table)) + 2 * len(table))
            outcomes = [_apply(program, bodies) for _, program, _ in table]
            fitting, bodies = bodies, []
            if min(map(min, outcomes)) == MISMATCH:
                fits = [MISMATCH not in results for results in zip(*outcomes, strict=True)]
                bodies = [body for body, fit in zip(fitting, fits, strict=True) if not fit]
                fitting, *outcomes = (list(compress(row, fits)) for row in (fitting, *outcomes))
            nodes = [stage[body] for body in fitting]
            for (chance, _, target), outcome in zip(table, outcomes, strict=True):
                edges.sources += nodes
                edges.targets += map(target.__getitem__, outcome)
                edges.chances.append(chance)
                edges.lengths.append(len(nodes))
        if len(edges.sources) > MOST_EDGES:
            raise OverBudget

    def _table(self, situation: Situation, position: int, body: int) -> list[Trace]:
        table: list[Trace] = []
        for (sheet, effects, timers), paths in self._tracer.outcomes(situation, position, body):
            self.brancher.budget.spend(_STAGE_COST)
            target = self._stage(sheet, effects, timers, 0, situation.hour)
            table += [(chance, program, target) for chance, program in paths]
        return table


def _apply(program: list[Instruction], bodies: list[int]) -> list[int]:
    for instruction in program:
        bodies = list(map(instruction.__getitem__, bodies))
    return bodies
