"""What Brigandyne adds to `apply` and `remove`: zones, stranglers, nakedness, drink and flames."""

from collections.abc import Sequence
from typing import Any

from chevet.core.model import body
from chevet.core.model.commands import Command
from chevet.core.model.state import Condition
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.effects.model.commands import Remove
from chevet.effects.model.course import Course, courses
from chevet.effects.model.definition import Definition
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs import applying
from chevet.games.brigandyne.commands import Apply, Damage
from chevet.games.brigandyne.rules import drink, happened, turns
from chevet.games.brigandyne.rules.sheet import ARMOUR, DRUNK_STAGES, ZONES, Grip, score, tens

# The options of `apply` that a hazard may take as adding to its damage.
HAZARD_OPTIONS = ("strangler", "naked")


def read_zone(run: Run, command: Apply | Damage, toxins: Sequence[Definition]) -> str:
    """Where it strikes matters only to a toxin whose action depends on it."""
    if any(trigger.unless_zone for toxin in toxins for phase in toxin.phases for trigger in phase.triggers):
        return ZONES[0] if command.zone is None else run.game.pick(command.zone, ZONES, "zone")
    if command.zone is not None and toxins:
        raise applying.misplaced(run, command, "zone", toxins[0].cause)
    return ""


def check_apply(run: Run, command: Apply) -> None:
    applying.check_apply(run, command)
    definition = ruleset(run).find_entry(command.id, run.table, "effect").value
    for option, is_given in zip(HAZARD_OPTIONS, (command.strangler, command.naked), strict=True):
        if is_given and option != definition.option:
            raise applying.misplaced(run, command, option, definition.cause)
    read_zone(run, command, [definition])


def apply(run: Run, actor: LiveActor, command: Apply) -> None:
    definition = ruleset(run).find_entry(command.id, run.table, "effect").value
    id, fields = definition.id, dict[str, Any](zone=read_zone(run, command, [definition]))
    if id in DRUNK_STAGES and command.duration is None:
        drink.impose_stage(actor, id)
        return
    if command.naked:
        fields["extra_damage"] = 1
    if command.strangler:
        strangler = run.helper(command.strangler)
        fields |= {"extra_damage": _strength(strangler), "by": strangler.was.id}
        if not strangler.find(Grip):
            strangler.add(Grip(id="grip", strangler=strangler.was.id, strength=_strength(strangler)))
    applying.apply(run, actor, command, **fields)
    if actor.find(Course, id):
        _advise(actor, definition, command)


def _advise(actor: Actor, definition: Definition, command: Apply) -> None:
    """What the book leaves to the GM, and what he may not expect."""
    if definition.id == "paralyse":
        actor.say(happened.MaySpeak(), "book:paralyse")
    elif definition.kind == "poison" and not command.save:
        actor.say(happened.FatalDose(), "book:toxins")
    elif (
        definition.id == "grand-froid"
        and actor.rules["weather-armour"] == "protects"
        and sum(score(actor, layer) for layer in ARMOUR) > command.naked
    ):
        actor.say(happened.ColdAbsorbed(), "house:weather-armour")


def remove(run: Run, actor: LiveActor, command: Remove) -> None:
    id = applying.identify(run, command.id, actor)
    if id == "enflamme" and actor.find(Condition, id):
        turns.put_out_flames(run, actor)
    drink.end_stage(actor, id)
    applying.remove(run, actor, command)


class Squeeze(Command, frozen=True):
    """A strangler's strength has changed."""

    strangler: str
    strength: int


def _strength(strangler: Actor) -> int:
    return 0 if strangler.dead or strangler.ask(body.is_down) else tens(strangler, "FOR")


def follow_grip(actor: Actor) -> None:
    grip = actor.find(Grip)
    if grip and (strength := _strength(actor)) != grip.strength:
        actor.edit(grip, strength=strength)
        actor.then(Squeeze(grip.strangler, strength))


def squeeze(run: Run, task: Squeeze) -> None:
    for character in run.characters.values():
        for hazard in courses(character, "hazard"):
            if hazard.by == task.strangler:
                run.actor(character.name).edit(hazard, extra_damage=task.strength)
