"""One command in progress: a list of tasks, each an atomic step that stands or is dropped whole."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct, json
from msgspec.structs import asdict, replace

from chevet.core import limits
from chevet.core.model import happened
from chevet.core.model.commands import Command, Who
from chevet.core.model.events import Event, Happening, name_of
from chevet.core.model.plans import Stop
from chevet.core.model.state import Character, Roll, Table, World
from chevet.core.model.who import find_name, find_targets
from chevet.core.notation.clock import HOUR, Span
from chevet.core.notation.dice import Amount
from chevet.core.play import idling
from chevet.core.play.chance import Chance, DiceSource, Pause, seeded_sum
from chevet.core.play.live import LiveActor
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.seam.rules import Rules

# Rolling this many dice, or carrying this many effects, costs about as much as one step.
_LOAD_PER_STEP = 25
# These are the fault of the command as a whole, not of the entry or the consequence that met them.
FATAL = ("no-dice-left", "impossible-queued-die", "too-much-work", "entry-too-busy", "journey-too-heavy")
# These are the fault of the GM's homebrew. Each has `who` and `id`: its bearer, and the entry.
UNPLAYABLE = ("entry-failed", "endless-entries")


class Task(Struct, frozen=True):
    """A command as a whole, or its part for one target."""

    command: Command
    who: str | None = None


Handler = Callable[["Run", Task], None]
Roller = TypeVar("Roller", Character, Table)


def _one_die_later(roller: Roller, *, secret: bool) -> Roller:
    return replace(roller, draws=roller.draws + (not secret), secret_draws=roller.secret_draws + secret)


def _graded(grader: Callable[[int], object], so_far: int, factor: int, face: int) -> object:
    return grader(so_far + factor * face)


class Run(DiceSource):
    telling = True  # false when nobody keeps the events
    skips_homebrew = False  # see `Actor`

    def __init__(self, game: Game, world: World, chance: Chance, tasks: Iterable[Task] = ()) -> None:
        self.game, self.chance, self.seed = game, chance, world.seed
        self.now, self.table = world.now, world.table
        self._rules, self._ruled = game.rules(world.table), world.table
        self.characters = {character.name: character for character in world.characters}
        self.tasks = list(tasks)[::-1]  # a stack: the next task is last
        self.events: list[Event] = []
        self.result: dict[str, Any] = {}
        self.work = 0.0
        self.stops: list[Stop] = []
        self.entry = 0  # the number of the agenda's entry that is being played
        self.until = self.now  # where the clock that plays that entry is going
        self.halfway: World | None = None  # how far that entry had got, when a question dropped it
        self.skipping = False  # the clock is running, so idle characters may lag behind it
        self.due: list[tuple[int, int, str]] | None = None  # the clock's heap, until someone else acts
        self.actors: dict[str, LiveActor] = {}
        self._followers: list[Task] = []
        # The dice of the present step: whose seed gave each, by id, and if in secret. None for a queued one.
        self._spent: list[tuple[str, bool] | None] = []
        self._wakings: dict[str, tuple[Character, Rules, int | None]] = {}

    @property
    def rules(self) -> Rules:
        table, known = self.table, self._ruled
        if (
            table.rules is not known.rules
            or table.homebrew is not known.homebrew
            or table.fields is not known.fields
        ):
            self._rules, self._ruled = self.game.rules(table), table
        return self._rules

    def world(self) -> World:
        return World(self.game.id, self.seed, self.now, self.table, tuple(self.characters.values()))

    def step(self, handle: Handler) -> None:
        """Run the next task. If it raises, the run is as it was before, but for the time."""
        self._handle, self._spent = handle, []
        self._run_next()
        self.chance.end_step()

    def _run_next(self) -> None:
        table, told, stops, spent = self.table, len(self.events), len(self.stops), len(self._spent)
        task = self.tasks[-1]
        try:
            self._handle(self, task)
            self.commit()
        except BaseException as error:
            self.table, self.due = table, None
            self.actors, self._followers = {}, []
            del self.events[told:], self.stops[stops:]
            if not (isinstance(error, Refusal) and self._outlives(task, error)):
                raise
            self._run_without_homebrew(error, spent)
            return
        self.tasks[-1:] = self._followers[::-1]
        self._followers = []

    def _outlives(self, task: Task, problem: Refusal) -> bool:
        is_first_try = self.telling and not self.skips_homebrew
        return is_first_try and task.command.outlives_homebrew and problem.code in UNPLAYABLE

    def _run_without_homebrew(self, problem: Refusal, first_die: int) -> None:
        """Play the step again with none of the homebrew's steps, so that its timers move on, and stop."""
        lost, self._spent[first_die:] = self._spent[first_die:], []
        self.skips_homebrew = True
        try:
            self._run_next()
        finally:
            self.skips_homebrew = False
        self._spent += lost
        self._spend_again(len(self._spent) - len(lost))
        about = dict(problem.params)
        who = about.pop("who")
        plain = Refusal(problem.code, **about).plain()
        self.say(happened.HomebrewFailed(names=[who], problem=plain), "ruling:effects")
        self.stop("unplayable", who, id=about["id"], problem=plain)

    def as_one(self, command: Command) -> None:
        """Play a task and all that follows from it within the present step: all of it, or only its dice."""
        before = dict(self.characters), self.table
        told, stops, spent = len(self.events), len(self.stops), len(self._spent)
        outer = self.tasks, self._followers, self.result
        self.tasks, self._followers = [Task(command)], []
        try:
            while self.tasks:
                self._run_next()
        except BaseException as error:
            if isinstance(error, Pause) and (self.characters, self.table) != before:
                self.halfway = self.world()
            self.characters, self.table = before
            del self.events[told:], self.stops[stops:]
            if isinstance(error, Refusal):
                self._spend_again(spent)
            raise
        finally:
            self.tasks, self._followers, self.result = outer

    def attempt(self, task: Task) -> list[Task] | Refusal:
        """Run a task as the present step, and give what would follow. If refused, it only spends its dice."""
        before = self.table, self.characters, self.tasks
        told, stops, spent = len(self.events), len(self.stops), len(self._spent)
        try:
            self._handle(self, task)
        except Refusal as problem:
            if problem.code in FATAL:
                raise
            self.table, self.characters, self.tasks = before
            self.actors, self._followers = {}, []
            del self.events[told:], self.stops[stops:]
            self._spend_again(spent)
            return problem
        followers, self._followers = self._followers, []
        return followers

    def _spend_again(self, first: int) -> None:
        """Use up the dice of a dropped step. Otherwise a retry would roll the same, and be refused again."""
        names = {c.id: c.name for c in self.characters.values()} if self._spent[first:] else {}
        for die in self._spent[first:]:
            if die is None:
                self.change_table(queue=self.table.queue[1:])
            elif name := names.get(die[0]):
                self.characters[name] = _one_die_later(self.characters[name], secret=die[1])
            else:
                self.table = _one_die_later(self.table, secret=die[1])

    def commit(self) -> None:
        """Write the actors back. A handler that calls this must roll nothing afterwards."""
        for actor in self.actors.values():
            self.characters[actor.name] = character = actor.finish()
            self.work += 1 + (len(character.effects) + len(character.body.wounds) / 50) / _LOAD_PER_STEP
        self.actors = {}
        if self.work > limits.STEPS:
            waking = {name: self.waking_time(name) for name in self.characters}
            busiest = min(((due, name) for name, due in waking.items() if due is not None), default=(0, ""))
            raise self._overworked(busiest[1])

    def waking_time(self, name: str) -> int | None:
        """When the clock must next play him. Cached, since an entry of the agenda changes few of a crowd."""
        character, known = self.characters[name], self._wakings.get(name)
        if known is None or known[0] is not character or known[1] is not self.rules:
            due = idling.waking_time(self.game, character, self.rules)
            known = self._wakings[name] = character, self.rules, due
        return known[2]

    def _overworked(self, who: str) -> Refusal:
        periods = [(entry.period, entry.number) for entry in self.table.agenda if 0 < entry.period < HOUR]
        return (
            Refusal("entry-too-busy", number=min(periods)[1])
            if periods
            else Refusal("too-much-work", who=who)
        )

    def stop(self, why: str, who: str = "", *, only_news: bool = False, **about: Any) -> None:
        """Ask the clock to stop once this instant is over."""
        as_stored = json.decode(json.encode(about)) if about else about
        self.stops.append(Stop(why, who, only_news, as_stored))

    def then(self, command: Command, who: str | None = None) -> None:
        """Run this after the current task and before those that were waiting."""
        self._followers.append(Task(command, who))

    def in_the_end(self, command: Command) -> None:
        """Run this once, after all that is waiting."""
        if self.tasks[0].command != command:
            self.tasks.insert(0, Task(command))

    def actor(self, name: str) -> LiveActor:
        if name not in self.actors:
            self.actors[name] = actor = LiveActor(self, self.characters[name])
            if self.skipping and actor.timers and actor.timers[0].due <= self.now and actor.died_at is None:
                idling.catch_up(self.game, actor)
        return self.actors[name]

    def targets(self, who: Who) -> list[str]:
        return find_targets(who, self.characters, self.table)

    def living(self, who: Who) -> list[str]:
        return [name for name in self.targets(who) if not self.characters[name].dead]

    def helper(self, word: str) -> LiveActor:
        """The character that `by=` names."""
        name = word if word in self.characters else find_name(word, self.characters)
        if self.characters[name].dead:
            raise Refusal("is-dead", who=name)
        return self.actor(name)

    def change_table(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def say(self, happening: Happening, rule: str) -> None:
        self.events.append(
            Event(name_of(type(happening)), self.now, "", rule, asdict(happening), entry=self.entry)
        )

    def on_stage(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if not self.characters[name].offstage]

    def report(self, who: str, **figures: Any) -> None:
        """Set the command's result: the last target's figures, and everyone's under `each`."""
        self.result = {**figures, "each": {**self.result.get("each", {}), who: figures}}

    def total(
        self,
        amount: Amount,
        what: str,
        *,
        secret: bool = False,
        grader: Callable[[int], object] | None = None,
    ) -> int:
        """Roll dice that are nobody's but the GM's. Totals that `grader` treats alike are interchangeable."""
        total = amount.constant
        for place, (dice, factor) in enumerate(amount.rolls, 1):
            last = partial(_graded, grader, total, factor) if grader and place == len(amount.rolls) else None
            total += factor * int(self.draw(Roll("", dice, what, by_gm=True, secret=secret), last))
        return total

    def seconds(self, span: Span, *, secret: bool = False) -> int:
        return max(0, self.total(span.amount, "skip", secret=secret)) * span.unit

    def draw(self, roll: Roll, grader: Callable[[int], object] | None = None) -> int | str:
        self.work += (10 + roll.dice[0] / 4) / _LOAD_PER_STEP
        if self.work > limits.STEPS:
            raise self._overworked(roll.who)
        return self.chance.draw(self, roll, grader)

    def count_queued(self) -> int:
        return len(self.table.queue)

    def take_queued(self) -> int:
        first, *rest = self.table.queue
        self.change_table(queue=tuple(rest))
        self._spent.append(None)
        return first

    def is_manual(self, roll: Roll) -> bool:
        return self.rules["gm-rolls"] == "manual" if roll.by_gm else self.actors[roll.who].manual

    def next_seeded(self, roll: Roll) -> int:
        self._spent.append((roll.who and self.actors[roll.who].was.id, roll.secret))
        if not roll.who and roll.secret:
            count = self.table.secret_draws + 1
            self.change_table(secret_draws=count)
        elif not roll.who:
            count = self.table.draws + 1
            self.change_table(draws=count)
        elif roll.secret:
            count = self.actors[roll.who].secret_draws = self.actors[roll.who].secret_draws + 1
        else:
            count = self.actors[roll.who].draws = self.actors[roll.who].draws + 1
        return seeded_sum(f"{self.seed}/{roll.who}/{roll.secret}/{count}", roll.dice)
