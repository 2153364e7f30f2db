"""States by number, found as they are first reached, with their transitions. Like characters share them."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chevet.core.model.commands import Command
from chevet.core.notation.clock import DAY
from chevet.core.play.run import Task
from chevet.core.seam.rules import Rules
from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK
from chevet.odds.alone.chain import FOREVER, Chain, Situation
from chevet.odds.alone.instants import Agenda
from chevet.odds.alone.states import State, Status, shifted
from chevet.odds.budget import OverBudget, Work
from chevet.odds.cache import Cache
from chevet.odds.together.tasks import encode

# An index has 32 bits in the browser, so times, which may need more, have their own type.
Indices = NDArray[np.intp]
Times = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
# A node, the wait until its next instant, and the tasks that are left to the table.
Target = tuple[int, int, Sequence[Task]]
# Bounds memory, whatever the effort asked for.
MOST_NODES = 120_000
_INDEX = np.dtype(np.intp).char
_NODE_COST, _DIE_COST, _OUTCOME_COST, _ANSWER_COST = 5, 15, 2, 5


def distinct(*columns: NDArray[Any]) -> tuple[list[tuple[int, ...]], Indices]:
    """Each combination of values that the columns hold, and which of them each position has."""
    code, span = np.zeros(len(columns[0]), np.int64), 1
    for column in columns:
        low = int(column.min())
        if (width := int(column.max()) - low + 1) * span >= 1 << 62:
            column, code = (np.unique(values, return_inverse=True)[1] for values in (column, code))
            low, width, span = 0, len(code), len(code)
        if width > 1:
            code, span = code.astype(np.int64, copy=False) * width + (column - low), span * width
    if span == 1:
        return [tuple([int(column[0]) for column in columns])], np.zeros(len(code), np.intp)
    values, which = np.unique(code, return_inverse=True)
    sample = np.empty(len(values), np.intp)
    sample[which] = np.arange(len(code))
    return list(zip(*[column[sample].tolist() for column in columns], strict=True)), which


def grouped(rows: Indices, *columns: NDArray[Any]) -> list[tuple[tuple[int, ...], Indices]]:
    """The rows that have each combination of values, in their order."""
    keys, which = distinct(*columns)
    if len(keys) == 1:
        return [(keys[0], rows)]
    ordered, ends = rows[which.argsort(kind="stable")], np.bincount(which).cumsum().tolist()
    return [(key, ordered[start:end]) for key, start, end in zip(keys, [0, *ends], ends, strict=False)]


class Transitions:
    """Dice whose faces are targets, laid end to end. `bounds` has the die's number plus the chance so far."""

    def __init__(self) -> None:
        self.first, self.count = array(_INDEX), array(_INDEX)  # by die
        self.bounds, self.chances = array("d"), array("d")
        self.nodes, self.waits, self.followers = array(_INDEX), array("q"), array(_INDEX)
        self.tasks: list[Sequence[Task]] = [()]  # by the number in `followers`
        self._task_numbers = {encode(()): 0}

    def add(self, targets: Sequence[Target], chances: Sequence[float]) -> int:
        die = len(self.first)
        self.first.append(len(self.nodes))
        self.count.append(len(targets))
        self.chances.extend(chances)
        self.bounds.extend([*(die + min(1, total) for total in accumulate(chances[:-1])), die + 1])
        for node, wait, tasks in targets:
            number = self._task_numbers.setdefault(encode(tasks), len(self.tasks)) if tasks else 0
            if number == len(self.tasks):
                self.tasks.append(tasks)
            self.nodes.append(node)
            self.waits.append(wait)
            self.followers.append(number)
        return die


class Answers:
    """What a function gives for the state of each node, as numbers into `values`."""

    def __init__(self, nodes: "Nodes", function: Callable[[State], Any]) -> None:
        self._nodes, self._function, self._by_node = nodes, function, array(_INDEX)
        self._numbers: dict[object, int] = {}
        self.values: list[Any] = []
        self.examples: list[State] = []  # one for each value

    def of(self, nodes: Indices) -> Indices:
        self._by_node.extend([-1] * (len(self._nodes.all) - len(self._by_node)))
        if (found := np.asarray(self._by_node)[nodes]).min() >= 0:
            return found
        for node in sorted(set(nodes[found < 0].tolist())):
            self._nodes.cache.budget.spent += _ANSWER_COST
            value = self._function(state := self._nodes.state(node, 0))
            self._by_node[node] = self._numbers.setdefault(value, len(self.values))
            if len(self._numbers) > len(self.values):
                self.values.append(value)
                self.examples.append(state)
        return np.asarray(self._by_node)[nodes]

    def holds(self, nodes: Indices) -> Mask:
        """The answer for each node, as booleans. An answer that is a tuple adds an axis."""
        found = self.of(nodes)
        return np.array(self.values, bool)[found]


class Nodes:
    """A node is a situation and a body. The time of its next instant is kept in `Cells.due`."""

    def __init__(self, cache: Cache, to_come: Sequence[Command], agenda: Agenda) -> None:
        self.cache, self._to_come, self._agenda = cache, to_come, agenda
        self.all: list[tuple[Chain, Situation, int]] = []
        self.transitions, self.has_calls = Transitions(), False
        self.down = array("b")
        self.dice: dict[object, int] = {}  # in `transitions`, by all that they depend on
        self.answers: dict[object, Answers] = {}
        self._numbers: dict[tuple[Situation, int], int] = {}
        self._chains: dict[tuple[Status, Rules, bool], Chain] = {}
        # By node: the die of its instant when it was last due, and the key that this depends on.
        self._last_die, self._last_key = array(_INDEX), array("q")
        self._reads_hour, self._is_idle = array("b"), array("b")

    def place(self, state: State, rules: Rules, act: bool) -> tuple[int, int]:
        """Its node, and the wait until its next instant."""
        if (chain := self._chains.get(key := (state.status, rules, act))) is None:
            chain = self._chains[key] = self.cache.chain(
                [state.status], rules, self._to_come, self._agenda, act
            )
        return self._place(chain, *chain.next(state.status, state.timers), chain.bodies.number(state.body))

    def _place(self, chain: Chain, situation: Situation, wait: int, body: int) -> tuple[int, int]:
        situation, wait, body = chain.fallen(situation, wait, body)
        node = self._numbers.setdefault((situation, body), len(self.all))
        if node == len(self.all):
            if node > MOST_NODES:
                raise OverBudget
            self.cache.budget.spent += _NODE_COST
            self.all.append((chain, situation, body))
            self.down.append(body in chain.bodies.fallen)
            self._last_key.append(-1)
            for column in (self._last_die, self._reads_hour, self._is_idle):
                column.append(0)
        return node, wait

    def state(self, node: int, wait: int) -> State:
        chain, situation, body = self.all[node]
        return State(situation.status, shifted(situation.timers, wait), chain.bodies.all[body])

    def acts(self, node: int) -> bool:
        return self.all[node][0].instants.setting.act

    def ask(self, key: object, function: Callable[[State], Any]) -> Answers:
        return self.answers.get(key) or self.answers.setdefault(key, Answers(self, function))

    def tallies(self, nodes: Indices) -> Floats:
        """The tally of each node, along a new last axis."""
        answers = self.ask(self.tallies, self._tally)
        found = answers.of(nodes)
        return np.array(answers.values, np.float64)[found]

    def _tally(self, state: State) -> tuple[float, ...]:
        status, body = state.status, state.body
        burdens, is_down = [body.count(name) for name in self.cache.game.burdens], body.pv <= 0
        is_clear = status.is_clear and not is_down
        is_fit = is_clear and not body.wounds and not any(burdens)
        stopped = is_down, is_down or status.is_out, is_down or bool(status.background.was_out)
        return (
            *stopped,
            is_clear,
            is_fit,
            status.is_sick and not is_down,
            status.is_dead,
            max(0, body.pv),
            *burdens,
        )

    def next_instant(self, nodes: Indices, due: Times, stop: int) -> Work[Indices]:
        """The die of each one's next instant. Timers that can change nothing are jumped, as far as `stop`."""
        dice, keys = np.asarray(self._last_die)[nodes], self._keys(nodes, due, stop)
        if len(missed := np.flatnonzero(np.asarray(self._last_key)[nodes] != keys)):
            nodes, due, found = nodes[missed], due[missed], []
            new = np.asarray(self._last_key)[nodes] < 0
            slack = np.where(new | np.asarray(self._is_idle)[nodes].astype(bool), stop - due, 0)
            asked, which = distinct(nodes, due % DAY, slack)
            for node, hour, most in asked:
                found.append(self._instant(node, hour, most))
                if self.cache.budget.ends_slice():
                    yield
            dice[missed] = np.array(found, np.intp)[which]
        return dice

    def _keys(self, nodes: Indices, due: Times, stop: int) -> Times:
        keys: Times = due % DAY * np.asarray(self._reads_hour)[nodes]
        keys += (stop - due) * DAY * np.asarray(self._is_idle)[nodes]
        return keys

    def _instant(self, node: int, hour: int, most: int) -> int:
        chain, situation, body = self.all[node]
        if self._last_key[node] < 0:
            if not situation.step:
                chain.open(situation)
            # An idle one may jump its instant, so its first die does not show whether it reads the hour.
            is_idle = bool(situation.idle and chain.bodies.ask(body, situation.idle))
            self._is_idle[node] = self._reads_hour[node] = is_idle
        most *= self._is_idle[node]
        if (die := self.dice.get((node, hour * self._reads_hour[node], most))) is None:
            chain.instants.has_read_hour = False
            outcomes = chain.play(situation, {body: 1.0}, hour, most)
            self._reads_hour[node] |= chain.instants.has_read_hour
            targets = [self._target(chain, situation, outcome) for outcome in outcomes]
            die = self.add_die((node, hour * self._reads_hour[node], most), targets, outcomes.values())
        self._last_die[node], self._last_key[node] = die, hour * self._reads_hour[node] + most * DAY
        return die

    def _target(self, chain: Chain, situation: Situation, outcome: int) -> Target:
        later, wait = situation.leads.get(outcome >> BODY_BITS) or chain.lead(situation, outcome >> BODY_BITS)
        if calls := (status := later.status).calls:
            self.has_calls, silent = (
                True,
                self.cache.statuses.get(status.sheet, status.effects, status.background),
            )
            later, wait = chain.next(silent, shifted(later.timers, wait % FOREVER))
        return *self._place(chain, later, wait, outcome & BODY_MASK), [Task(call) for call in calls]

    def add_die(self, key: object, targets: Sequence[Target], chances: Iterable[float]) -> int:
        self.cache.budget.spend(_DIE_COST + _OUTCOME_COST * len(targets))
        die = self.dice[key] = self.transitions.add(targets, list(chances))
        return die
