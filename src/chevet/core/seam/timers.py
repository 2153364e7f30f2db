"""What the clock asks of a game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.state import Bearer, Character, Ongoing, Timer
from chevet.core.seam.actor import Actor

S = TypeVar("S")


class Timers(Generic[S]):
    # What runs when an effect's timers are due: `handler(actor, effect, tags)`.
    timer_handlers: ClassVar[Mapping[type[Ongoing], Callable[..., None]]]
    # `rule(bearer, body, effect, tag, rules)`: a timer's period if it can change nothing as things stand.
    idle_rules: ClassVar[Mapping[type[Ongoing], Callable[..., int]]] = {}

    def fire(self, actor: Actor[S], *, turn_timers: bool = False) -> None:
        """One atomic step: run the first timer, with those of its effect that are due along with it."""
        timers = actor.turn_timers if turn_timers else actor.timers
        due, stage, slot, tag, _ = timers[0]
        tags, timers = [tag], timers[1:]
        while timers and timers[0][2] == slot and timers[0][0] == due and timers[0][1] == stage:
            tags.append(timers[0][3])
            timers = timers[1:]
        if turn_timers:
            actor.turn_timers = timers
        else:
            actor.timers = timers
        for effect in actor.effects:
            if effect.slot == slot:
                self.timer_handlers[type(effect)](actor, effect, tags)
                break
        self.settle(actor)

    def settle(self, actor: Actor[S]) -> None:
        """After each step, start or stop what follows from the rest of the state."""

    def idle_period(self, bearer: Bearer[S], body: Body, timer: Timer, rules: Mapping[str, str]) -> int:
        """The period of a timer that can change nothing as things stand, so the clock may jump it; or 0."""
        for effect in bearer.effects:
            if effect.slot == timer[2]:
                rule = self.idle_rules.get(type(effect))
                return rule(bearer, body, effect, timer[3], rules) if rule else 0
        return 0

    def is_at_ease(self, character: Character[S, Any], rules: Mapping[str, str]) -> bool:
        """True if his timers only repeat each day, with no roll or event, so that the clock may skip him."""
        return not character.timers

    def interrupt(self, actor: Actor[S]) -> None:
        """Stop what he was doing for the length of a skip that will not be resumed."""

    def after_skip(self, now: int, characters: Iterable[Character[S, Any]]) -> Command | None:
        """A task to run once the skip that begins now has ended."""
        return None

    def news(self, gained: set[str], lost: set[str]) -> str:
        """Why `advance until` should stop at this change in a hero's conditions, if it should."""
        return ""
