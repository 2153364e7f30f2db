"""The actor of real play: his dice come from the run's `Chance`, and his events are kept."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from msgspec.structs import asdict

from chevet.core.model import body, happened
from chevet.core.model.body import NO_ORIGIN, Body, Origin
from chevet.core.model.commands import Command
from chevet.core.model.events import AS_KNOWN, Event, Happening, PvMoved, name_of
from chevet.core.model.state import EXPIRY, TURNS, Character, Roll, Timer, conditions, known_pv
from chevet.core.notation import clock
from chevet.core.notation.dice import Pool
from chevet.core.notation.text import Label, verbatim
from chevet.core.seam.actor import Actor, Face
from chevet.core.seam.game import Game
from chevet.core.seam.rules import Rules

T = TypeVar("T")

SUCCESS, FAILURE = "success", "failure"
# A reason to stop that holds only if it is true of all the heroes.
WHOLE = "whole"


class RunContext(Protocol):
    """What an actor needs of the run that he plays in."""

    game: Game
    now: int

    events: list[Event]
    entry: int
    skips_homebrew: bool

    @property
    def rules(self) -> Rules: ...

    def draw(self, roll: Roll, grader: Callable[[int], object] | None = None) -> int | str: ...

    def stop(self, why: str, who: str = "", *, only_news: bool = False) -> None: ...

    def then(self, command: Command, who: str | None = None) -> None: ...


class LiveActor(Actor):
    telling = True
    # While true, the GM makes his tests: someone who has no sheet is acting on him.
    gm_rolls = False

    def __init__(self, stage: RunContext, character: Character) -> None:
        self.stage, self.was = stage, character
        self._now, self.rules, self.skips_homebrew = stage.now, stage.rules, stage.skips_homebrew
        self.name, self.sheet, self.effects = character.name, character.sheet, character.effects
        self.timers, self.turn_timers, self.fight = character.timers, character.turn_timers, character.fight
        self.npc, self.manual = character.npc, character.manual
        self.died_at, self.fell_at, self.origins = character.died_at, character.fell_at, character.origins
        self.draws, self.secret_draws = character.draws, character.secret_draws
        self.turn_at, self.offstage, self.isolated = character.turn_at, character.offstage, character.isolated
        self.remarks = character.remarks
        self._body = self._body_before = character.body
        self._first_event = len(stage.events)

    @property
    def now(self) -> int:
        return self._now

    @now.setter
    def now(self, moment: int) -> None:
        self._now = moment

    def enter_fight(self) -> None:
        """His per-turn timers now count his turns."""
        self.fight = self.new_origin("combat")
        per_turn = [timer for timer in self.timers if timer.pace == TURNS]
        self.turn_timers = tuple(sorted(t.at(-((self._now - t.due) // clock.TURN)) for t in per_turn))
        self.timers = tuple(timer for timer in self.timers if timer.pace != TURNS)
        self.stage.game.combat_changed(self)

    def leave_fight(self) -> None:
        on_the_clock = [
            Timer(self._now + t.due * clock.TURN, min(t.stage, EXPIRY), t.slot, t.tag, TURNS)
            for t in self.turn_timers
        ]
        self.fight, self.turn_timers = NO_ORIGIN, ()
        self.timers = tuple(sorted((*self.timers, *on_the_clock)))
        self.stage.game.combat_changed(self)

    def die(self) -> None:
        super().die()
        was_secret, self.secret = self.secret, False
        self.say(happened.Died(), "ruling:time")
        self.secret = was_secret
        self.stage.stop("death", self.name)
        if self.fighting:
            self.leave_fight()

    def new_origin(self, label: str) -> Origin:
        self.origins += 1
        return self.origins, label

    def origin(self, label: str) -> Origin:
        """The source of what a command does to him: his fight, or else that command."""
        return self.fight if self.fighting else self.new_origin(label)

    def roll(self, dice: Pool, what: str, cause: Label = "", *, own: bool = False) -> int:
        return int(
            self.stage.draw(Roll(self.name, dice, what, cause, None, self.secret or not own, self.secret))
        )

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        low, high = need
        roll = Roll(self.name, dice, what, cause, need, self.secret, self.secret, need_hidden)
        value = self.stage.draw(roll, lambda face: low <= face <= high)
        if isinstance(value, str):
            return None, value == SUCCESS or self.stage.game.degrees.get(value, False)
        return value, low <= value <= high

    def grade(
        self,
        dice: Pool,
        need: tuple[int, int],
        grader: Callable[[int], str],
        what: str,
        cause: Label = "",
        need_hidden: bool = False,
    ) -> tuple[Face, str]:
        roll = Roll(
            self.name, dice, what, cause, need, self.secret or self.gm_rolls, self.secret, need_hidden
        )
        value = self.stage.draw(roll, grader)
        return (None, value) if isinstance(value, str) else (value, grader(value))

    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        self._body_before, self._body = self._body, operation(self._body, *args)

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        return question(self._body, *args)

    def time_of_day(self) -> int:
        return clock.time_of_day(self.now)

    def just_fell(self) -> bool:
        return self.fell_at == self.now

    def say(self, happening: Happening, rule: str) -> None:
        self.stage.events.append(
            Event(
                name_of(type(happening)),
                self._now,
                self.name,
                rule,
                asdict(happening),
                self.secret,
                self.npc,
                self.was.id,
                False,
                self.offstage,
                self.stage.entry,
            )
        )

    def say_pv(self, happening: PvMoved, rule: str, *, always: bool = False) -> None:
        moved = abs(self._body.pv - self._body_before.pv)
        if moved or always:
            happening.points, happening.pv, happening.pv_max = moved, self._body.pv, self._body.pv_max
            self.say(happening, rule)
            if (known := known_pv(self._body, self.effects)) != (self._body.pv, self._body.pv_max):
                self.stage.events[-1].params[AS_KNOWN] = dict(zip(("pv", "pv_max"), known, strict=True))

    def halt(self, why: str = "news") -> None:
        self.stage.stop(why, self.name, only_news=True)

    def then(self, task: Command) -> None:
        self.stage.then(task)

    @property
    def seen_as(self) -> Label:
        """What someone else's story may call him."""
        return "term.someone" if self.offstage else verbatim(self.name)

    def finish(self) -> Character:
        """Tell what the step changed that no rule told, and give the character as he now is."""
        was, self.secret = self.was, False
        if self.effects is not was.effects:
            self._tell_conditions()
        if self._body is not was.body:
            self._tell_fall()
        may_owe_less = self._body is not was.body and self._body.pv >= was.body.pv
        if self._body.sources and (may_owe_less or self.effects is not was.effects):
            self._body = body.forget_sources(self._body, {self.fight, *[e.origin for e in self.effects]})
        return self.as_he_is()

    def as_he_is(self) -> Character:
        was = self.was
        return Character(
            was.id, self.name, self.sheet, self._body, self.effects, self.timers, self.turn_timers,
            self.fight, self.npc, self.manual, self.died_at, self.fell_at, self.origins, self.draws,
            self.secret_draws, self.turn_at, self.offstage, self.isolated, was.model, self.remarks,
        )  # fmt: skip

    def _tell_conditions(self) -> None:
        before, after = conditions(self.was), conditions(self)
        if before.keys() == after.keys():
            return
        gained = [after[id] for id in sorted(after.keys() - before.keys())]
        lost = [before[id] for id in sorted(before.keys() - after.keys())]
        if not self.npc and any(condition.news == "gained" for condition in gained):
            self.halt("drops")
        elif not self.npc and any(condition.news == "lost" for condition in lost):
            self.halt("wakes")
        events = self.stage.events[self._first_event :]
        told = {e.params.get("condition") for e in events if e.who == self.name and not e.secret}
        ending = happened.ConditionReplaced if gained else happened.ConditionLost
        for label in (condition.label for condition in lost if condition.label not in told):
            self.say(ending(label), "book:conditions")
        for label in (condition.label for condition in gained if condition.label not in told):
            self.say(happened.ConditionGained(label), "book:conditions")

    def _tell_fall(self) -> None:
        before, after = self.was.body, self._body
        if after.pv <= 0 < before.pv:
            self.fell_at = self.now
            self.stage.stop("fall", self.name)
            self.say(happened.Down(), "ruling:time")
        elif before.pv <= 0 < after.pv:
            self.say(happened.Up(), "ruling:time")
        elif not self.npc and 2 * after.pv <= after.pv_max and 2 * before.pv > before.pv_max:
            self.halt("half")
        if not self.npc and before.wounds and not after.wounds:
            self.halt(WHOLE)
