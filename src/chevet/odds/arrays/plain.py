"""Plain play, for what the arrays cannot follow. It is slow, and right by construction."""

from msgspec.structs import replace

from chevet.core.model.commands import Combat
from chevet.core.model.state import Character
from chevet.core.play.chance import TableDice
from chevet.core.play.run import Run, Task
from chevet.core.play.timeline import RunClock
from chevet.core.refusal import Refusal
from chevet.core.verbs.roster import Erase
from chevet.odds.alone.states import State
from chevet.odds.arrays.nodes import Nodes
from chevet.odds.arrays.totals import Totals
from chevet.odds.budget import Work
from chevet.odds.case import Case
from chevet.odds.together import tasks

_STEP_COST, _EVENT_COST, _STATE_COST = 20, 10, 15


class PlainPlay(Run):
    def __init__(self, case: Case, nodes: Nodes, totals: Totals, seed: int) -> None:
        world = replace(case.world, seed=seed, table=replace(case.world.table, queue=()), pending=None)
        super().__init__(case.game, world, TableDice(automatic=True))
        self._case, self._nodes, self._points = case, nodes, case.points()
        self._may_rise = {character.id for character in world.characters if character.down}
        self._states: dict[str, State] = {}  # of the subjects, as they are counted
        self.counted: list[list[int]] = []  # their nodes, at each point
        self._totals = totals
        for character in world.characters:
            self._note(character)

    def commit(self) -> None:
        names = list(self.actors)
        super().commit()
        for name in names:
            self._note(self.characters[name])

    def _note(self, character: Character) -> None:
        id, was = character.id, self._states.get(character.id)
        if id not in self._case.subjects or (character.dead and isinstance(self.tasks[-1].command, Erase)):
            return
        self._nodes.cache.budget.spent += _STATE_COST
        if was is None or was.body.pv > 0 or id in self._may_rise or character.dead:
            state = self._nodes.cache.statuses.state_of(
                character, self.now, was.status.background if was else None
            )
            self._states[id] = replace(state, timers=())

    def play(self) -> Work[None]:
        for number, command in enumerate([*[Combat("end")] * bool(self.table.combat), *self._case.commands]):
            before = dict(self.characters), self.table, dict(self._states), self.now
            try:
                yield from self._play([Task(command)])
                self._totals.accepted.add(number)
            except Refusal as refusal:
                self._totals.refused.setdefault(number, refusal)
                if self.now == before[-1]:
                    self.characters, self.table, self._states, _ = before
        self._may_rise = set()
        yield from self._play(
            [Task(RunClock(self._case.horizon + 1)), *[Task(Combat("end"))] * bool(self.table.combat)]
        )

    def _play(self, stack: list[Task]) -> Work[None]:
        self.tasks, budget, reached = stack, self._nodes.cache.budget, None
        while self.tasks and len(self.counted) < len(self._points):
            clock, point = self.tasks[-1].command, self._points[len(self.counted)]
            if isinstance(clock, RunClock):
                self.stops, self.work = [], 0
                if self._case.act:
                    self._take_offers()
                if clock.until > point and reached == point:
                    self.counted.append(
                        [
                            self._nodes.place(self._states[id], self.rules, False)[0]
                            for id in self._case.subjects
                        ]
                    )
                    continue
                if clock.until > point:
                    self.tasks.append(Task(RunClock(reached := point)))
            work = self.work
            self.step(tasks.handle)
            budget.spend(_STEP_COST * (1 + self.work - work) + _EVENT_COST * len(self.events))
            self.events.clear()
            if budget.ends_slice():
                yield

    def _take_offers(self) -> None:
        for name, character in list(self.characters.items()):
            if character.id in self._case.subjects and not character.down and character.ask(_is_ailing):
                self.tasks.append(Task(tasks.TakeOffers(), name))
                self.step(tasks.handle)
                self.due = None if self.characters[name] != character else self.due


def _is_ailing(character: Character) -> bool:
    return bool(character.body.wounds) or any(effect.sickens for effect in character.effects)
