"""One run of a task of the engine, on characters that it has not seen yet."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from chevet.core.model.state import AnyCharacter, Roll
from chevet.core.notation.dice import Pool
from chevet.core.notation.text import Label
from chevet.core.play.chance import Chance, DiceSource
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Face
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.states import Distribution, State
from chevet.odds.budget import Budget
from chevet.odds.shares import Die, DieCache, Share, Shares
from chevet.odds.together.blanks import fill, is_blank
from chevet.odds.together.branches import Branch, narrow

T = TypeVar("T")
_ANSWER_COST = 8


class Answers(dict[State, Any]):
    """The answer of each state to one question, and the last distribution that was split by answer."""

    distribution: Distribution | None = None
    parts: dict[Any, tuple[Distribution, Share]]


class Needed(Exception):
    """A step concerns a character who is not in the states."""

    def __init__(self, id: str) -> None:
        self.id = id


class Path(Struct, frozen=True):
    """A way through a step: the dice that lead there, and the characters that it is known to read."""

    branch: Branch
    picks: tuple[int, ...] = ()
    read: tuple[str, ...] = ()


class Forks(Chance):
    """Where a die or a character could go several ways, it takes one and keeps the others in `waiting`."""

    def __init__(self, branch: Branch, shares: Shares, dice: DieCache, budget: Budget) -> None:
        self.waiting, self.dice = [Path(branch)], dice
        self.consulted: set[str] = set()
        self._shares, self._budget = shares, budget
        self.answers: dict[object, Answers] = defaultdict(Answers)  # those that hold for this step alone

    def take_next(self) -> Path:
        self._path, self.looks = self.waiting.pop(), 0
        self.branch, self._picks = self._path.branch, self._path.picks[:0]
        return self._path

    def put_off(self, branch: Branch, *also_read: str) -> None:
        picks = max(self._picks, self._path.picks, key=len)
        self.waiting.append(Path(branch, picks, self._path.read + also_read))

    def _with_share(self, share: Share) -> Branch:
        branch = self.branch
        return Branch(branch.world, branch.states, branch.tasks, share, branch.saved)

    def roll(self, die: Die) -> Any:
        if len(self._picks) < len(self._path.picks):
            position = self._path.picks[len(self._picks)]
        else:
            (position, share), *others = self._shares.divide(self.branch.share, die)
            for other, part in others:
                self.waiting.append(Path(self._with_share(part), (*self._picks, other), self._path.read))
            self.branch = self._with_share(share) if others else self.branch
        self._picks += (position,)
        return die.values[position]

    def draw(self, cup: DiceSource, roll: Roll, grader: Callable[[int], object] | None) -> int:
        return int(self.roll(self.dice.graded(roll.dice, grader)))

    def met(self, pickers: Mapping[str, int], among: int, count: int, watched: Sequence[int]) -> list[int]:
        """How many are met, then which: that forks far less than each pick would."""
        wanted, met = self.roll(self.dice.hits(len(pickers), among - 1, count, len(watched))), list[int]()
        for passed, place in enumerate(watched):
            left, missing = len(watched) - passed, wanted - len(met)
            if missing and (missing == left or self.roll(self.dice.check((1, left), (1, missing)))):
                met.append(place)
        return met

    def decide(self, who: str, answers: Answers, answer_of: Callable[[State], T]) -> T:
        """Narrow the branch to one answer about a character. `answers` keeps those already worked out."""
        branch = self.branch
        if (distribution := branch.states.get(who)) is None:
            raise Needed(who)
        self.consulted.add(who)
        self.looks += 1
        if answers.distribution is not distribution:
            self._sort(distribution, answers, answer_of)
        answer: T
        ways = {}
        for answer, (part, share) in answers.parts.items():
            if self._shares.exact:
                ways[answer] = (
                    narrow(branch, who, part, part, self._shares) if len(answers.parts) > 1 else branch
                )
            elif (own := share & branch.share) == branch.share:
                return answer
            elif own:
                ways[answer] = self._with_share(own)
        answer, self.branch = ways.popitem()
        for other in ways.values():
            self.put_off(other)
        return answer

    def choose_state(self, who: str) -> State:
        """Narrow the branch to one way in which a character stands."""
        if len(distribution := self.branch.states.get(who, ())) != 1:
            return self.decide(who, Answers(), lambda state: state)
        self.consulted.add(who)
        return next(iter(distribution))

    def _sort(self, distribution: Distribution, answers: Answers, answer_of: Callable[[State], Any]) -> None:
        parts: dict[Any, Distribution] = defaultdict(dict)
        refusals: dict[str, Refusal] = {}
        self._budget.spend(len(distribution) + _ANSWER_COST * len(distribution.keys() - answers.keys()))
        for state, share in distribution.items():
            if state not in answers:
                answers[state] = answer_of(state)
            # Refusals differ in what they would tell, which nobody hears.
            if isinstance(answer := answers[state], Refusal):
                answer = refusals.setdefault(answer.code, answer)
            parts[answer][state] = share
        answers.distribution, answers.parts = (
            distribution,
            {a: (part, sum(part.values())) for a, part in parts.items()},
        )


class _QuietActor(LiveActor[Any]):
    telling = False
    forks: Forks

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        return None, self.forks.roll(self.forks.dice.check(dice, need))

    def _tell_conditions(self) -> None:
        pass


class Trial(Run):
    telling = False

    def __init__(self, game: Ruleset[Any], forks: Forks, answers: dict[object, Answers]) -> None:
        branch = forks.branch
        super().__init__(game, branch.world, forks, branch.tasks[:1])
        self.entry = branch.saved.entry if branch.saved else 0
        self.shown: dict[str, State] = {}
        self._forks, self._answers = forks, answers

    def show(self, blank: AnyCharacter) -> None:
        if is_blank(blank):
            state = self.shown[blank.id] = self._forks.choose_state(blank.id)
            self.characters[blank.name] = fill(blank, state, self.now)

    def actor(self, name: str) -> LiveActor[Any]:
        if name not in self.actors:
            self.show(self.characters[name])
            self.actors[name] = actor = _QuietActor(self, self.characters[name])
            actor.forks = self._forks
        return self.actors[name]

    def answer(self, blank: AnyCharacter, question: Callable[..., T], args: tuple[Any, ...]) -> T:
        if self in args:
            # Through the run, it may read the table and the characters already shown.
            others = repr([arg for arg in args if arg is not self])
            answers = self._forks.answers[blank.id, question, others, *self.shown.values()]
        else:
            answers = self._answers[id(blank), question, args]
        return self._forks.decide(
            blank.id, answers, lambda state: question(fill(blank, state, self.now), *args)
        )
