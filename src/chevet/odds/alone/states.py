"""A character as the prognosis holds him: with no name and no absolute time, so that days repeat."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.state import Character, Timer
from chevet.effects.model.definition import TOXINS
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import Ruleset

Timers = tuple[Timer, ...]
UNHURT = Body(1, 1)
# His name while rules are worked out for anyone in his state. No character can have it.
STAND_IN = "\0"


class Background(Struct, frozen=True, cache_hash=True):
    """The parts of a status that seldom change, and what the prognosis remembers of his past."""

    flags: Character  # all the fields of the character that a `State` does not hold elsewhere
    body_at_death: Body | None = None
    was_out: str = ""  # the first condition to have put him out of action since the question was asked
    was_down: bool = False  # he was already down, so his next instant is not the one in which he falls
    had: frozenset[str] = frozenset()  # the diseases that he has got over during their epidemic


class Status(Struct, eq=False):
    """All of a character but his body and timers. Equal ones are interned, and compare by identity."""

    sheet: Any
    effects: tuple[Any, ...]
    background: Background
    calls: tuple[Command, ...]  # the tasks that his last instant queued with `Actor.then`
    is_out: bool
    is_clear: bool
    is_sick: bool
    is_dead: bool

    def stand_in(self, body: Body, timers: Timers) -> Character:
        return Character("", "", self.sheet, body, self.effects, timers)


class State(Struct, frozen=True, cache_hash=True):
    status: Status
    timers: Timers  # counted from now
    body: Body  # at 0 PV if he is dead

    def character(self, id: str, name: str, now: int) -> Character:
        status = self.status
        return replace(
            status.background.flags,
            id=id,
            name=name,
            sheet=status.sheet,
            body=status.background.body_at_death or self.body,
            effects=status.effects,
            timers=shifted(self.timers, now),
            died_at=now if status.is_dead else None,
        )


# The chance of each state that one character may be in.
Distribution = dict[State, float]


class Statuses:
    def __init__(self, game: Ruleset, *, counts_origins: bool) -> None:
        """Unless it matters what dealt a wound, the count of origins is dropped: it sets each day apart."""
        self._game, self._counts_origins = game, counts_origins
        self._known: dict[object, Status] = {}

    def get(
        self, sheet: Any, effects: tuple[Any, ...], background: Background, calls: tuple[Command, ...] = ()
    ) -> Status:
        status = self._known.get(key := (sheet, effects, background, calls))
        if status is None:
            is_dead = background.flags.dead
            is_clear = not is_dead and all(effect.kind not in TOXINS for effect in effects)
            is_sick = any(effect.sickens for effect in effects)
            status = Status(sheet, effects, background, calls, False, is_clear, is_sick, is_dead)
            status.is_out = bool(cause := standing(status).out_by)
            if cause and not background.was_out:
                status = self.get(sheet, effects, replace(background, was_out=cause), calls)
            self._known[key] = status
        return status

    def state_of(self, character: Character, now: int, was: Background | None = None) -> State:
        character = _renumbered(character)
        body = character.body
        flags = replace(
            character, id="", name="", sheet=None, body=UNHURT, effects=(), timers=(), fell_at=None,
            died_at=0 if character.dead else None, origins=character.origins * self._counts_origins,
            draws=0, secret_draws=0,
        )  # fmt: skip
        background = replace(
            was or Background(flags),
            flags=flags,
            was_down=False,
            body_at_death=body if character.dead else None,
        )
        return State(
            self.get(character.sheet, character.effects, background),
            shifted(character.timers, -(now if character.died_at is None else character.died_at)),
            lifeless(body) if character.dead else body,
        )


def lifeless(body: Body) -> Body:
    return replace(body, pv=0, wounds=(), sources=())


def shifted(timers: Timers, seconds: int) -> Timers:
    if not seconds:
        return timers
    return tuple([Timer(t.due + seconds, t.stage, t.slot, t.tag, t.pace) for t in timers])


def _renumbered(character: Character) -> Character:
    """Slots only rise as effects come and go, so without this no two days of a journey would be alike."""
    effects = character.effects
    if not effects or effects[-1].slot == len(effects) or character.fighting:
        return character
    slots = {effect.slot: slot for slot, effect in enumerate(effects, 1)}
    wounds = tuple([replace(w, held_by=slots.get(w.held_by, 0)) for w in character.body.wounds])
    return replace(
        character,
        effects=tuple([replace(effect, slot=slots[effect.slot]) for effect in effects]),
        timers=tuple([replace(timer, slot=slots[timer.slot]) for timer in character.timers]),
        body=replace(character.body, wounds=wounds),
    )
