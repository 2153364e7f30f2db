"""One command in progress: a list of tasks, each an atomic step that stands or is dropped whole."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Command, Who
from chevet.core.model.events import Event
from chevet.core.model.state import AnyCharacter, Roll, World
from chevet.core.notation.clock import Span
from chevet.core.notation.text import fold, slug, unknown
from chevet.core.play.chance import Chance, DiceSource, seeded_sum
from chevet.core.play.game import Game
from chevet.core.play.live import LiveActor
from chevet.core.refusal import Refusal

EVERYONE = {"all", "tous", "toutes"}
PLAYERS = {"party", "groupe"}
NPCS = {"npcs", "pnjs"}
# Rolling this many dice, or carrying this many effects and wounds, costs about as much as one step.
_LOAD_PER_STEP = 25


class Task(Struct, frozen=True):
    """A command as a whole, or its part for one target."""

    command: Command
    who: str | None = None


def find_name(word: str, names: Iterable[str]) -> str:
    known = {fold(name): name for name in names}
    if fold(word) not in known:
        raise unknown(word, "character", {slug(name): name for name in known.values()})
    return known[fold(word)]


def split_names(who: Who) -> list[str]:
    return [word.strip() for word in who.split(",") if word.strip()] if isinstance(who, str) else list(who)


def find_targets(who: Who, characters: Mapping[str, AnyCharacter]) -> list[str]:
    names: list[str] = []
    folded: dict[str, str] = {}
    for word in dict.fromkeys(split_names(who)):
        if word in characters:
            names.append(word)
            continue
        folded = folded or {fold(name): name for name in characters}
        if fold(word) in folded:
            names.append(folded[fold(word)])
        elif fold(word) in EVERYONE:
            names += characters
        elif fold(word) in PLAYERS | NPCS:
            names += [c.name for c in characters.values() if c.npc == (fold(word) in NPCS)]
        else:
            names.append(find_name(word, characters))
    if not names:
        raise Refusal("nobody")
    return list(dict.fromkeys(names))


class Run(DiceSource):
    def __init__(self, game: Game[Any], world: World, chance: Chance, tasks: Iterable[Task] = ()) -> None:
        self.game, self.chance, self.seed = game, chance, world.seed
        self.now, self.table = world.now, world.table
        self.rules: Mapping[str, str] = game.rules(world.table)
        self.characters = {character.name: character for character in world.characters}
        self.tasks = list(tasks)[::-1]  # a stack: the next task is last
        self.events: list[Event] = []
        self.result: dict[str, Any] = {}
        self.work = 0.0
        self.notable = self.someone_fell = False
        self.due: list[tuple[int, int, str]] | None = None  # the clock's heap, while it runs
        self.actors: dict[str, LiveActor[Any]] = {}
        self._followers: list[Task] = []

    def world(self) -> World:
        return World(self.game.id, self.seed, self.now, self.table, tuple(self.characters.values()))

    def step(self, handle: Callable[["Run", Task], None]) -> None:
        """Run the next task. If it raises, the run is as it was before, but for the time."""
        table, told, task = self.table, len(self.events), self.tasks[-1]
        try:
            handle(self, task)
            self.commit()
        except BaseException:
            self.table, self.due = table, None
            self.actors, self._followers = {}, []
            del self.events[told:]
            raise
        self.chance.end_step()
        self.tasks[-1:] = self._followers[::-1]
        self._followers = []

    def commit(self) -> None:
        """Write the actors back. A handler that calls this must roll nothing afterwards."""
        for actor in self.actors.values():
            self.characters[actor.name] = character = actor.finish()
            self.work += 1 + (len(character.effects) + len(character.body.wounds) / 4) / _LOAD_PER_STEP
        self.actors = {}
        if self.work > limits.STEPS:
            busiest = min(
                self.characters.values(), key=lambda c: c.timers[0][0] if c.timers and not c.dead else 1e99
            )
            raise Refusal("too-much-work", who=busiest.name)

    def then(self, command: Command, who: str | None = None) -> None:
        """Run this after the current task and before those that were waiting."""
        self._followers.append(Task(command, who))

    def actor(self, name: str) -> LiveActor[Any]:
        if name not in self.actors:
            self.actors[name] = LiveActor(self, self.characters[name])
        return self.actors[name]

    def targets(self, who: Who) -> list[str]:
        return find_targets(who, self.characters)

    def living(self, who: Who) -> list[str]:
        return [name for name in self.targets(who) if not self.characters[name].dead]

    def helper(self, word: str) -> LiveActor[Any]:
        """The character that `by=` names."""
        name = word if word in self.characters else find_name(word, self.characters)
        if self.characters[name].dead:
            raise Refusal("is-dead", who=name)
        return self.actor(name)

    def change_table(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def say(self, name: str, rule: str, /, **params: Any) -> None:
        self.events.append(Event(name, self.now, "", rule, params))

    def report(self, who: str, **figures: Any) -> None:
        """Set the command's result: the last target's figures, and everyone's under `each`."""
        self.result = {**figures, "each": {**self.result.get("each", {}), who: figures}}

    def seconds(self, span: Span) -> int:
        rolls = (k * int(self.draw(Roll("", dice, "skip", by_gm=True))) for dice, k in span.amount.rolls)
        return max(0, span.amount.constant + sum(rolls)) * span.unit

    def draw(self, roll: Roll, grader: Callable[[int], object] | None = None) -> int | str:
        self.work += (10 + roll.dice[0] / 4) / _LOAD_PER_STEP
        if self.work > limits.STEPS:
            raise Refusal("too-much-work", who=roll.who)
        return self.chance.draw(self, roll, grader)

    def take_queued(self) -> int | None:
        if not self.table.queue:
            return None
        first, *rest = self.table.queue
        self.change_table(queue=tuple(rest))
        return first

    def is_manual(self, roll: Roll) -> bool:
        return self.rules["gm-rolls"] == "manual" if roll.by_gm else self.actors[roll.who].manual

    def next_seeded(self, roll: Roll) -> int:
        if not roll.who:
            count = self.table.draws + 1
            self.change_table(draws=count)
        elif roll.secret:
            count = self.actors[roll.who].secret_draws = self.actors[roll.who].secret_draws + 1
        else:
            count = self.actors[roll.who].draws = self.actors[roll.who].draws + 1
        return seeded_sum(f"{self.seed}/{roll.who}/{roll.secret}/{count}", roll.dice)
