"""One task of the engine of play, run on a branch: once for each thing that it can tell apart."""

from collections import defaultdict
from collections.abc import Container
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.state import AnyCharacter, World
from chevet.core.notation.clock import time_of_day
from chevet.core.play.run import Task
from chevet.core.refusal import Refusal
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.states import Distribution, State
from chevet.odds.budget import Budget, OverBudget, Work
from chevet.odds.shares import EXACT, Die, DieCache, Shares
from chevet.odds.together.blanks import Blanks, WasRead, is_blank
from chevet.odds.together.branches import Branch, distribution_of, narrow
from chevet.odds.together.tasks import handle
from chevet.odds.together.trial import Answers, Forks, Needed, Trial

# A branch after the step, or before it if it was refused.
Stepped = tuple[Branch, Refusal | None]

_RUN_COST, _LOOK_COST, _CHARACTER_COST, _ACTOR_COST = 24, 2.5, 0.5, 70
# Past this many outcomes of one step, exact work is given up: for good, or only for one state among plays.
_MOST_OUTCOMES, _MOST_LISTED = 2_000, 200
# Past this many branches that will not join, plays are quicker.
MOST_BRANCHES = 260
# A key for what holds dictionaries, and so cannot be hashed.
encode = msgspec.msgpack.Encoder(enc_hook=hash).encode


class _TooMany(OverBudget):
    pass


class TooManyTied(Exception):
    pass


class _SideEffects(Struct, frozen=True):
    """What a task for one character leaves to the others. `world` is None if it is unchanged."""

    world: World | None
    followers: tuple[Task, ...]
    refusal: Refusal | None


class Steps:
    """The outcomes that it keeps serve all the plans of a question."""

    def __init__(self, game: Ruleset[Any], blanks: Blanks, dice: DieCache, budget: Budget) -> None:
        self._game, self._blanks, self._dice, self._budget = game, blanks, dice, budget
        self.may_rise: Container[str] = ()  # the other fallen stay as they fell
        self.counts_origins = False
        self.tied: set[str] = set()  # those on whom a step for several has turned
        self._outcomes: dict[object, dict[State, Die]] = defaultdict(dict)
        self._answers: dict[object, Answers] = defaultdict(Answers)
        self._side_effects: dict[object, _SideEffects] = {}

    def take(self, branch: Branch, shares: Shares) -> Work[list[Stepped]]:
        name = branch.tasks[0].who
        blank = next((c for c in branch.world.characters if c.name == name), None) if name else None
        if blank and blank.id in branch.states:
            try:
                return (yield from self._take_for_one(branch, blank.id, shares))
            except Needed:
                pass
            except _TooMany:
                if shares.exact:
                    raise
        forks = Forks(branch, shares, self._dice, self._budget)
        return (yield from self._try_all(forks, shares, _MOST_OUTCOMES))

    def _try_all(self, forks: Forks, shares: Shares, most: int) -> Work[list[Stepped]]:
        stepped = list[Stepped]()
        while forks.waiting:
            path, trial = forks.take_next(), Trial(self._game, forks, self._answers)
            self._blanks.answer = trial.answer
            try:
                for blank in path.branch.world.characters if path.read else ():
                    if blank.id in path.read:
                        trial.show(blank)
                trial.step(handle)
            except WasRead as read:
                forks.put_off(forks.branch, read.id)
            except Refusal as refusal:
                stepped.append((replace(forks.branch, tasks=path.branch.tasks[1:]), refusal))
            else:
                stepped.append((self._after(trial, forks.branch, shares), None))
            looked = _LOOK_COST * forks.looks + _ACTOR_COST * len(trial.shown)
            self._budget.spend(_RUN_COST + _CHARACTER_COST * len(trial.characters) + looked)
            if forks.waiting and len(forks.consulted) > 1:
                self._tie(forks.consulted, shares, len(stepped))
            if shares.exact and len(stepped) + len(forks.waiting) > most:
                raise _TooMany
            if self._budget.ends_slice():
                yield
        return stepped

    def _tie(self, ids: set[str], shares: Shares, outcomes: int) -> None:
        self.tied |= ids
        if shares.exact and outcomes > MOST_BRANCHES:
            raise _TooMany
        if not shares.exact and len(self.tied) > limits.TIED:
            raise TooManyTied

    def _after(self, trial: Trial, branch: Branch, shares: Shares) -> Branch:
        world, states, roster = branch.world, branch.states, []
        for character in trial.characters.values():
            if not is_blank(character):
                was, origins = trial.shown.get(character.id), character.origins
                if (now := self._state(character, trial.now, was)) != was:
                    states = states | {character.id: {now: 1.0 if shares.exact else branch.share}}
                if was and not self.counts_origins:
                    origins = next(blank.origins for blank in world.characters if blank.id == character.id)
                character = self._blanks.blank(character, origins)
            roster.append(character)
        if tuple(roster) != world.characters:
            world = replace(world, characters=self._blanks.roster(tuple(roster)))
        if trial.table is not world.table:
            world = replace(world, table=trial.table)
        return Branch(world, states, (*reversed(trial.tasks), *branch.tasks[1:]), branch.share, branch.saved)

    def _state(self, character: AnyCharacter, now: int, was: State | None) -> State:
        if was and was.body.pv <= 0 and character.id not in self.may_rise:
            return was
        return self._blanks.state(character, now, was.status.was_out if was else "")

    def _take_for_one(self, branch: Branch, who: str, shares: Shares) -> Work[list[Stepped]]:
        """A task that reads nobody else keeps him independent, and goes the same way on another day."""
        world, task = branch.world, branch.tasks[0]
        setting = encode(
            (task, replace(world.table, agenda=(), stocks={}), who in self.may_rise, self.counts_origins)
        )
        known = self._outcomes[setting, time_of_day(world.now), id(world.characters)]
        parts: dict[int, tuple[_SideEffects, Distribution, Distribution]] = {}
        for state, share in distribution_of(branch, who, shares).items():
            die = known.get(state)
            if die is None:
                die = yield from self._list_outcomes(Branch(world, {who: {state: 1.0}}, (task,), 1.0), shares)
                if not any(side_effects.world for side_effects, _ in die.values):
                    known[state] = die
            self._budget.spend(2 + shares.roll_cost * (len(die.values) - 1) / 2)
            for position, part in shares.divide(share, die):
                side_effects, after = die.values[position]
                if id(side_effects) not in parts:
                    parts[id(side_effects)] = side_effects, defaultdict(int), defaultdict(int)
                _, before, becomes = parts[id(side_effects)]
                before[state] += part
                becomes[after] += part
        stepped = []
        for side_effects, before, becomes in parts.values():
            if len(parts) > 1:
                own = narrow(branch, who, before, before if side_effects.refusal else becomes, shares)
            else:
                own = (
                    branch if side_effects.refusal else replace(branch, states=branch.states | {who: becomes})
                )
            tasks = (*side_effects.followers, *branch.tasks[1:])
            stepped.append(
                (replace(own, world=side_effects.world or world, tasks=tasks), side_effects.refusal)
            )
        return stepped

    def _list_outcomes(self, alone: Branch, shares: Shares) -> Work[Die]:
        forks, outcomes, chances = Forks(alone, EXACT, self._dice, self._budget), [], []
        for branch, refusal in (
            yield from self._try_all(forks, EXACT, _MOST_OUTCOMES if shares.exact else _MOST_LISTED)
        ):
            if len(branch.states) > 1:
                raise Needed(next(reversed(branch.states)))
            changed = None if branch.world is alone.world else branch.world
            table = changed and (encode((changed.table, changed.now)), id(changed.characters))
            key = table, encode(branch.tasks), refusal and repr((refusal.code, refusal.params))
            [[after]] = branch.states.values()
            outcomes.append(
                (self._side_effects.setdefault(key, _SideEffects(changed, branch.tasks, refusal)), after)
            )
            chances.append(branch.share)
        return Die(outcomes, chances)
