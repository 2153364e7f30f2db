"""Plain enumeration: the engine of play, run step by step on whole worlds, merging those that are equal.

It plays the commands of `if=`. Run to the horizon, it is also the reference that the fast path must match.
"""

import msgspec
from msgspec.structs import replace

from chevet.core.model.commands import Combat, Command
from chevet.core.model.state import AnyCharacter, World
from chevet.core.play.dispatch import handle
from chevet.core.play.run import Run, Task
from chevet.core.play.timeline import RunClock
from chevet.core.refusal import Refusal
from chevet.odds.branching import Brancher
from chevet.odds.tally import Case, Record, Start

_STEP_COST, _COST_A_CHARACTER = 70, 1.5
# A world, the tasks left of its current command, and the number of commands begun.
Branch = tuple[World, list[Task], int]


def isolate(world: World, who: str) -> World:
    """The world in which only `who` feels time pass, with no queued dice and no question."""
    characters = tuple(
        replace(c, fell_at=None) if c.name == who else replace(c, timers=(), turn_timers=())
        for c in world.characters
    )
    return replace(world, characters=characters, table=replace(world.table, queue=()), pending=None)


def subject(case: Case, world: World) -> AnyCharacter:
    for character in world.characters:
        if character.name == case.who and not character.dead:
            return character
    raise Refusal("is-dead", who=case.who)


class Verdicts:
    """A command that only some outcomes allow is skipped in the others. One that none allows is a mistake."""

    def __init__(self) -> None:
        self.refused: dict[int, Refusal] = {}
        self.accepted: set[int] = set()

    def check(self) -> None:
        for number, refusal in self.refused.items():
            if number not in self.accepted:
                raise refusal


class _Enumeration:
    def __init__(
        self, case: Case, brancher: Brancher, record: Record, verdicts: Verdicts, hand_over: bool
    ) -> None:
        self.case, self.brancher, self.record = case, brancher, record
        self.verdicts, self.hand_over = verdicts, hand_over
        # A running combat is played on the clock.
        self.commands: list[Command] = [Combat("end")] if case.world.table.combat else []
        self.commands += case.commands
        self.waiting: dict[int, dict[object, tuple[Branch, float]]] = {}
        self.starts: list[Start] = []

    def place(self, world: World, tasks: list[Task], begun: int, weight: float) -> None:
        character = subject(self.case, world)
        if not tasks and begun < len(self.commands):
            tasks, begun = [Task(self.commands[begun])], begun + 1
        if tasks and isinstance(clock := tasks[0].command, RunClock):
            if clock.until > self.case.horizon:
                tasks, begun = [Task(RunClock(self.case.horizon))], len(self.commands)
            if self.hand_over and len(tasks) == 1 and begun == len(self.commands) and character.body.pv > 0:
                tasks = []
        if not self.hand_over and not tasks and begun == len(self.commands) and character.body.pv > 0:
            tasks, begun = [Task(RunClock(self.case.horizon))], begun + 1
        mid_instant = bool(character.timers) and character.timers[0][0] <= world.now
        if (character.fell_at is not None and not mid_instant) or (not tasks and character.body.pv <= 0):
            self.record.finals[self.case.tally(character, character.body)] += weight
        elif not tasks:
            self.starts.append((world.now, weight, character))
        else:
            layer = self.waiting.setdefault(world.now, {})
            key = world.characters, world.table, msgspec.msgpack.encode(tasks), begun
            layer[key] = (world, tasks, begun), weight + (layer[key][1] if key in layer else 0)

    def run(self) -> None:
        while self.waiting:
            for branch, weight in self.waiting.pop(min(self.waiting)).values():
                self.step(branch, weight)

    def step(self, branch: Branch, weight: float) -> None:
        world, tasks, begun = branch
        case, character = self.case, subject(self.case, world)
        before = case.tally(character, character.body)
        while True:
            self.brancher.budget.spend(_STEP_COST + _COST_A_CHARACTER * len(world.characters))
            run = Run(case.game, world, self.brancher, tasks)
            try:
                run.step(handle)
            except Refusal as refusal:
                self.verdicts.refused.setdefault(begun, refusal)
                self.place(world, [], begun, weight * self.brancher.weight)
            else:
                after, share = run.world(), weight * self.brancher.weight
                character = subject(case, after)
                if (
                    not run.tasks
                    or isinstance(run.tasks[-1].command, RunClock)
                    or character.fell_at is not None
                ):
                    self.verdicts.accepted.add(begun)
                self.record.change(after.now, share, before, case.tally(character, character.body))
                self.place(after, run.tasks[::-1], begun, share)
            if not self.brancher.again():
                return


def play_commands(
    case: Case, brancher: Brancher, record: Record, verdicts: Verdicts, *, to_the_horizon: bool = False
) -> list[Start]:
    """Play the case's commands over `brancher`'s outcomes, and give the characters left standing."""
    character = subject(case, case.world)
    record.times.append(case.world.now)
    record.changes.append(case.tally(character, character.body))
    enumeration = _Enumeration(case, brancher, record, verdicts, not to_the_horizon)
    enumeration.place(isolate(case.world, case.who), [], 0, 1.0)
    enumeration.run()
    return enumeration.starts
