"""A character in two parts: a state of what changes with time, and a blank that holds the rest."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from msgspec.structs import astuple, replace

from chevet.core.model.state import AnyCharacter, Character
from chevet.odds.alone.states import State, Statuses, shifted

T = TypeVar("T")


class WasRead(Exception):
    """A rule looked into a blank."""

    def __init__(self, id: str) -> None:
        self.id = id


class Unseen:
    """Fills a blank, so that no rule can depend on a character without the prognosis knowing."""

    def __init__(self, id: str, blanks: "Blanks") -> None:
        self.id, self.blanks = id, blanks

    def _read(self, *_: Any) -> NoReturn:
        raise WasRead(self.id)

    __getattr__ = __getitem__ = __iter__ = __len__ = __bool__ = _read


class Blank(Character[Any, Any], frozen=True):
    def ask(self, question: Callable[..., T], *args: Any) -> T:
        answer: T = self.sheet.blanks.answer(self, question, args)
        return answer


class Blanks:
    answer: Callable[[Blank, Callable[..., Any], tuple[Any, ...]], Any]  # set by the step under way

    def __init__(self, statuses: Statuses) -> None:
        self._statuses = statuses
        self._unseen: dict[str, Any] = {}
        self._rosters: dict[tuple[AnyCharacter, ...], tuple[AnyCharacter, ...]] = {}

    def blank(self, character: AnyCharacter, origins: int) -> Blank:
        if character.id not in self._unseen:
            self._unseen[character.id] = Unseen(character.id, self)
        unseen = self._unseen[character.id]
        return replace(
            Blank(*astuple(character)), sheet=unseen, body=unseen, effects=unseen, timers=unseen,
            origins=origins, fell_at=None, draws=0, secret_draws=0,
        )  # fmt: skip

    def roster(self, blanks: tuple[AnyCharacter, ...]) -> tuple[AnyCharacter, ...]:
        """Equal rosters are one object."""
        return self._rosters.setdefault(blanks, blanks)

    def state(self, character: AnyCharacter, now: int, was_out: str) -> State:
        character = _renumbered(character)
        status = self._statuses[character.sheet, character.effects, was_out, ()]
        return State(status, shifted(character.timers, -_own_time(character, now)), character.body)


def fill(blank: AnyCharacter, state: State, now: int) -> AnyCharacter:
    status, timers = state.status, shifted(state.timers, _own_time(blank, now))
    return replace(
        Character(*astuple(blank)),
        sheet=status.sheet,
        body=state.body,
        effects=status.effects,
        timers=timers,
    )


def is_blank(character: AnyCharacter) -> bool:
    return type(character) is Blank


def _own_time(character: AnyCharacter, now: int) -> int:
    return now if character.died_at is None else character.died_at


def _renumbered(character: AnyCharacter) -> AnyCharacter:
    """Slots only rise as effects come and go, so without this no two days of a journey would be alike."""
    effects = character.effects
    if not effects or effects[-1].slot == len(effects) or character.fighting:
        return character
    slots = {effect.slot: slot for slot, effect in enumerate(effects, 1)}
    wounds = tuple([replace(w, held_by=slots.get(w.held_by, 0)) for w in character.body.wounds])
    return replace(
        character,
        effects=tuple([replace(effect, slot=slots[effect.slot]) for effect in effects]),
        timers=tuple(
            [(due, stage, slots[slot], tag, pace) for due, stage, slot, tag, pace in character.timers]
        ),
        body=replace(character.body, wounds=wounds),
    )
