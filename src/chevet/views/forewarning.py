"""Before time passes: the heroes whom it would fell although a simple mend is at hand."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from chevet.core import engine
from chevet.core.model.commands import Advance, Combat, Command
from chevet.core.model.state import Character, World
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal
from chevet.core.seam.card import Offer
from chevet.effects.model.commands import Remove
from chevet.effects.model.course import courses
from chevet.effects.model.definition import Damage
from chevet.effects.ruleset import Ruleset
from chevet.views.stops import Choice, choice
from chevet.wording.words import Words

# Once a fight is over nobody has a turn in which to be reminded, so what is left of it is played out.
_AFTERMATH = Advance("10min")


class Forewarning(Struct, frozen=True):
    text: str
    ways: list[Choice]


def forewarning(game: Ruleset, world: World, command: Command, words: Words) -> Forewarning | None:
    """It is played on a copy, with the dice that it would roll."""
    runs_clock = game.verb_of[type(command)].runs_clock
    ends_fight = isinstance(command, Combat) and fold(command.action) in ("end", "fin")
    if world.pending or not (ends_fight or (runs_clock and runs_clock(command))):
        return None
    heroes = [c for c in world.characters if not (c.npc or c.down or c.dead)]
    mends = {hero.name: found for hero in heroes if (found := list(_mends(game, hero)))}
    if not mends:
        return None
    after = _after(game, world, [command, _AFTERMATH] if ends_fight else [command])
    fallen = [c.name for c in after.characters if c.name in mends and (c.down or c.dead)]
    ways = [
        replace(way, label=words.say("way.for", who=name, way=way.label))
        for name in fallen
        for way in (choice(offer, words) for offer in mends[name])
    ]
    return Forewarning(words.say("forewarning", names=fallen, count=len(fallen)), ways) if fallen else None


def _mends(game: Ruleset, hero: Character) -> Iterator[Offer]:
    for course in courses(hero, "condition"):
        steps = (step for trigger in course.current.triggers if trigger.every for step in trigger.steps)
        if any(isinstance(step, Damage) for step in steps):
            yield Offer("way.mend", Remove((hero.name,), course.id), {"cause": course.label})
    if remedy := game.remedy_at_hand(hero):
        yield remedy


def _after(game: Ruleset, world: World, commands: list[Command]) -> World:
    # The command itself will be refused in its turn.
    with suppress(Refusal):
        for command in commands:
            world = engine.play(game, world, command).world
            if world.pending:
                world = engine.answer(game, world, engine.ROLL_THE_REST).world
    return world
