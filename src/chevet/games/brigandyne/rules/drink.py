"""Doses, the three stages of drunkenness, moods, waking and the hangover."""

from chevet.core.model.commands import Command
from chevet.core.model.events import Term
from chevet.core.model.happened import ConditionGained
from chevet.core.model.state import END, EXPIRY, Character, Condition, HasEffects
from chevet.core.notation.clock import DAWN, HOUR, MIDNIGHT, Span
from chevet.core.notation.dice import Amount
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.effects.play import interpreter
from chevet.effects.play.actions import require_able
from chevet.effects.play.standing import standing
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import checks, happened
from chevet.games.brigandyne.rules.sheet import DRUNK_STAGES, Drinking, tens

DRINKS = {"cidre": 20, "biere": 10, "vin": 0, "alcool-fort": -10, "eau-de-vie": -20}
CARRIED_EDGE = {
    checks.CRITICAL_SUCCESS: 2,
    checks.MAJOR_SUCCESS: 1,
    checks.MAJOR_FAILURE: -1,
    checks.CRITICAL_FAILURE: -2,
}
SOBERING = 6 * HOUR
SHORTEST_STUPOR = 8 * HOUR
DEAD_DRUNK = len(DRUNK_STAGES)
_RULE = "book:drink"


class Dose(Command, frozen=True):
    """One dose is one step, so that a player who rolls his own dice sees each."""

    name: str
    drink: str
    meal: bool
    left: int


def threshold(character: HasEffects) -> int:
    return max(1, tens(character, "FOR")) if character.sheet["drinker"] else 1


def stage_of(character: HasEffects) -> int:
    """The GM may also have applied a stage as a plain condition."""
    conditions = standing(character).conditions
    return next((stage for stage, id in enumerate(DRUNK_STAGES, 1) if id in conditions), 0)


def can_drink(run: Run, character: Character, command: commands.Drink) -> None:
    if stage_of(character) == DEAD_DRUNK:
        raise Refusal("dead-drunk", who=character.name)
    require_able(character)


def drink(run: Run, actor: LiveActor, command: commands.Drink) -> None:
    run.then(Dose(actor.name, run.game.pick(command.drink, DRINKS, "drink"), command.meal, command.doses))


def take_dose(run: Run, dose: Dose) -> None:
    actor: Actor = run.actor(dose.name)
    stage = stage_of(actor)
    if stage == DEAD_DRUNK:
        actor.say(happened.DrinksNoMore(), _RULE)
        return
    drinking = _drinking(actor)
    drinking = actor.edit(drinking, doses=drinking.doses + 1)
    actor.say(happened.Dose(drink=dose.drink, doses=drinking.doses, threshold=threshold(actor)), _RULE)
    if drinking.doses >= threshold(actor) and not stage:
        _worsen(actor, drinking, 1)
    elif drinking.doses > threshold(actor):
        edges: tuple[Term, ...] = (
            (dose.meal, "term.meal", False),
            (drinking.carried_edge, "term.last-dose", False),
        )
        bonus: Term = (DRINKS[dose.drink], dose.drink, False)
        terms = checks.target_terms(actor, actor.rules, "END", [bonus], is_action=False, edges=edges)
        degree = checks.graded(actor, terms, "drink", dose.drink, _RULE)
        drinking = actor.edit(drinking, carried_edge=CARRIED_EDGE.get(degree, 0))
        if not checks.DEGREES[degree]:
            _worsen(actor, drinking, stage + 1)
    if dose.left > 1:
        run.then(Dose(dose.name, dose.drink, dose.meal, dose.left - 1))


def _drinking(actor: Actor) -> Drinking:
    """He has one more drink, from which the time to sober up starts again."""
    drinking = actor.find(Drinking) or actor.add(Drinking(id="drinking"))
    if drinking.stage < DEAD_DRUNK:
        actor.cancel(drinking)
        actor.schedule(drinking, END, SOBERING, EXPIRY)
    return drinking


def _worsen(actor: Actor, drinking: Drinking, stage: int, *, with_mood: bool = True) -> None:
    if interpreter.spares(actor, actor.rules.entries[DRUNK_STAGES[stage - 1]].value):
        return
    actor.say(ConditionGained(condition=DRUNK_STAGES[stage - 1], cause=""), _RULE)
    mood = drinking.mood
    if stage == 1 and with_mood:
        mood = actor.roll((1, 10), "mood")
        actor.say(happened.Mood(face=mood, mood=f"mood.{mood}", manner=f"manner.{mood}"), _RULE)
    actor.edit(drinking, stage=stage, mood=mood)
    interpreter.follow(actor)
    if stage == DEAD_DRUNK:
        actor.cancel(drinking)
        actor.schedule(drinking, END, max(actor.until_hour(DAWN), SHORTEST_STUPOR), EXPIRY)


def impose_stage(actor: Actor, condition: str) -> None:
    """It lasts as if he had drunk to it."""
    drinking, stage = _drinking(actor), DRUNK_STAGES.index(condition) + 1
    if stage > drinking.stage:
        _worsen(actor, drinking, stage, with_mood=False)
    else:
        actor.say(happened.AlreadyDrunk(DRUNK_STAGES[drinking.stage - 1]), _RULE)


def sober_up(actor: Actor, drinking: Drinking, tags: list[int]) -> None:
    actor.drop(drinking)
    if drinking.stage == DEAD_DRUNK:
        actor.say(happened.Wakes("ivre-mort"), _RULE)
        interpreter.give(actor, "affaibli", Span(Amount(actor.until_hour(MIDNIGHT))), drinking.origin, _RULE)


def end_stage(actor: Actor, condition: str) -> None:
    """The GM removes the stage that he sees, and the lower ones that it had replaced go with it."""
    if condition in DRUNK_STAGES and stage_of(actor) == DRUNK_STAGES.index(condition) + 1:
        for effect in actor.effects:
            if type(effect) is Drinking or (type(effect) is Condition and effect.id in DRUNK_STAGES):
                actor.drop(effect)


def new_scene(run: Run, command: commands.Scene) -> None:
    run.say(happened.Scene(), _RULE)
    for name in [name for name, character in run.characters.items() if not character.dead]:
        actor = run.actor(name)
        if drinking := actor.find(Drinking):
            actor.edit(drinking, doses=0, carried_edge=0)
