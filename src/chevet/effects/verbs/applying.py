"""Applying, timing, revealing and removing conditions, hazards, toxins and effects."""

from collections.abc import Sequence
from typing import Any

from chevet.core.model.state import END, AnyCharacter, Hazard, Ongoing
from chevet.core.notation.clock import parse_lasting, parse_span
from chevet.core.notation.text import Label, verbatim
from chevet.core.play import kept
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import seconds_left
from chevet.effects.model import commands, happened
from chevet.effects.model.checking import ZONES
from chevet.effects.model.definition import Affliction, Entry
from chevet.effects.model.traits import GivenEffect, WithTraits
from chevet.effects.play import actions, course
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs import giving

Aimed = commands.Remove | commands.Reveal | commands.Last | commands.Action


def _named_effects(character: AnyCharacter) -> tuple[Entry | str, ...]:
    named = (effect for effect in character.effects if isinstance(effect, Affliction | GivenEffect))
    return tuple(effect.entry if isinstance(effect, Affliction) else effect.name for effect in named)


def identify(run: Run, word: str, bearer: Any = None) -> str:
    """The id of something that can be borne, counting what the catalogue has lost but someone still has."""
    game, given = ruleset(run), giving.id_of(word)
    if bearer and any(effect.id == given for effect in bearer.effects):
        return given
    ids = [*game.vocabulary.conditions, *game.hazards]
    if word in ids or word in game.built_in:
        return word
    borne = [found for character in run.characters.values() for found in character.ask(_named_effects)]
    names = {found for found in borne if isinstance(found, str)}
    if given in map(giving.id_of, names):
        return given
    entries = [*game.catalogue(run.table).values(), *{found for found in borne if not isinstance(found, str)}]
    id = game.identify(word, entries, [*ids, *sorted(names)], "effect")
    return giving.id_of(id) if id in names else id


def check_borne(run: Run, command: Aimed) -> None:
    """It may be an effect that was given lately, or that a kept command has yet to give."""
    planned = (c.name for c in kept.all_kept(run.game, run.table) if isinstance(c, commands.Effect))
    try:
        identify(run, command.id)
    except Refusal:
        if giving.id_of(command.id) not in map(
            giving.id_of, [*planned, *(e["name"] for e in run.table.recent_effects)]
        ):
            raise


def read_zone(run: Run, zone: str | None) -> str:
    return run.game.pick(zone, ZONES, "zone") if zone is not None else ZONES[0]


def check_zone(run: Run, command: Any, toxins: Sequence[Entry]) -> None:
    """Where it strikes matters only to a toxin whose action depends on it."""
    triggers = (trigger for entry in toxins for phase in entry.value.phases for trigger in phase.triggers)
    if command.zone is not None and toxins and not any(trigger.unless_zone for trigger in triggers):
        raise misplaced(run, command, "zone", toxins[0].value.label)


def misplaced(run: Run, command: Any, option: str, cause: Label) -> Refusal:
    """The refusal of an option that is meant for something else."""
    words = next(param.spellings for param in run.game.verb_of[type(command)].params if param.field == option)
    return Refusal("option-misplaced", option=[words[:2][-1], words[0]], cause=cause)


def check_apply(run: Run, command: commands.Apply) -> None:
    game = ruleset(run)
    id = game.choose("effect", command.id, run.table)
    given = {"secret": command.secret, "incubation": command.incubation is not None, "save": not command.save}
    if id not in game.catalogue(run.table) and (
        option := next((name for name in given if given[name]), None)
    ):
        raise misplaced(run, command, option, id)
    if command.duration is not None:
        parse_lasting(command.duration)
    game.check_options(run, id, command)


def apply(run: Run, actor: LiveActor[Any], command: commands.Apply) -> None:
    game = ruleset(run)
    id = game.choose("effect", command.id, run.table)
    if entry := game.catalogue(run.table).get(id):
        incubation = parse_span(command.incubation) if command.incubation is not None else None
        options = {"secret": command.secret, "unsaved": not command.save, "lasts": command.duration}
        course.expose(
            game.host,
            actor,
            entry,
            actor.origin("toxin"),
            incubation,
            **options,
            **game.toxin_options(run, command),
        )
        if not command.save and entry.value.kind == "poison" and actor.find(Affliction, id):
            game.poison_swallowed(actor)
    elif id in game.hazards:
        start_hazard(run, actor, id, command)
    else:
        game.give_condition(actor, id, command.duration, actor.origin("wound"))


def start_hazard(
    run: Run, actor: LiveActor[Any], id: str, command: commands.Apply, *, holder: str = ""
) -> None:
    game = ruleset(run)
    if game.host.conditions.spares(actor, id, id):
        return
    running = actor.find(Hazard, id)
    hazard = actor.edit(running or actor.add(Hazard(id=id, origin=actor.new_origin(id))), holder=holder)
    actor.say(happened.HazardStarted(id), f"book:{id}")
    game.start_hazard(run, actor, hazard, command, running is None)
    if command.duration is not None:
        actor.expire_after(hazard, parse_lasting(command.duration), id)


def require_borne(run: Run, character: AnyCharacter, command: Aimed) -> str:
    try:
        id = identify(run, command.id, character)
    except Refusal:  # an effect that has ended
        id = giving.id_of(command.id)
    if id not in run.game.conditions(character) and all(effect.id != id for effect in character.effects):
        entry = ruleset(run).catalogue(run.table).get(id)
        label = entry.value.label if entry else verbatim(command.id) if id == giving.id_of(command.id) else id
        raise Refusal("does-not-have", who=character.name, cause=label)
    return id


def remove(run: Run, actor: LiveActor[Any], command: commands.Remove) -> None:
    game, id = ruleset(run), identify(run, command.id, actor)
    for affliction in actor.every(Affliction, id):
        course.cure(game.host, actor, affliction, happened.Removed)
    if hazard := actor.find(Hazard, id):
        game.end_hazard(actor, hazard)
    if effect := actor.find(GivenEffect, id):
        game.timer_handlers[GivenEffect](actor, effect, [END])
    if id in game.vocabulary.conditions:
        game.remove_condition(run, actor, id)
        if id in game.conditions(actor):
            actor.say(happened.ConditionHeld(id), "ruling:conditions")


def require_named(run: Run, character: AnyCharacter, command: commands.Reveal) -> None:
    id = require_borne(run, character, command)
    if not any(effect.id == id and isinstance(effect, WithTraits) for effect in character.effects):
        raise Refusal("no-secret", who=character.name, word=command.id)


def reveal(run: Run, actor: LiveActor[Any], command: commands.Reveal) -> None:
    id = identify(run, command.id, actor)
    doses = [actor.edit(effect, secret=False) for effect in actor.effects if effect.id == id]
    actor.say(
        (happened.Revealed if isinstance(doses[0], Affliction) else happened.EffectRevealed)(doses[0].label),
        "ruling:secrets",
    )


def find_action(run: Run, character: AnyCharacter, command: commands.Action) -> tuple[Affliction, int]:
    host, id = ruleset(run).host, identify(run, command.id, character)
    refusal = Refusal("no-action", who=character.name, word=command.id)
    for affliction in (e for e in character.effects if isinstance(e, Affliction) and e.id == id):
        for tag, _ in actions.actions_of(affliction, run.rules):
            actions.require_able(host, character)
            obstacle = actions.obstacle(host, character, run.now, affliction, tag)
            if obstacle is None:
                return affliction, tag
            refusal = obstacle
    raise refusal


def action(run: Run, actor: LiveActor[Any], command: commands.Action) -> None:
    actions.take(ruleset(run).host, actor, *find_action(run, actor.was, command))


def find_timed(run: Run, character: AnyCharacter, command: commands.Last) -> list[Ongoing]:
    """What runs under that name with a time of its own."""
    id = require_borne(run, character, command)
    effects = [
        e for e in character.effects if e.id == id or (id in e.holds and not isinstance(e, WithTraits))
    ]
    if not effects:
        raise Refusal("held-in-place", who=character.name, cause=id)
    return effects


def last(run: Run, actor: LiveActor[Any], command: commands.Last) -> None:
    span, per_turn = parse_lasting(command.duration), ruleset(run).host.conditions.per_turn
    for effect in find_timed(run, actor.was, command):
        label = effect.label if isinstance(effect, WithTraits) else identify(run, command.id, actor)
        tag = _expiry_tag(actor, effect) if isinstance(effect, Affliction) else END
        actor.secret = not effect.is_public
        seconds = actor.expire_after(effect, span, label, tag, per_turn=not per_turn.isdisjoint(effect.holds))
        if span is None:
            actor.say(happened.LastsForever(label), "gm")
        else:
            actor.say(happened.Lasts(cause=label, seconds=seconds, turns=span.in_turns, dice=""), "gm")
    actor.secret = False


def _expiry_tag(actor: LiveActor[Any], affliction: Affliction) -> int:
    """While latent, the GM's duration is the wait for the onset; afterwards, the time to the end."""
    if affliction.current.latent:
        return END
    definition = affliction.entry.value
    is_last = definition.phase_after(affliction.phase) >= len(definition.phases)
    if is_last and seconds_left(actor, actor.now, affliction, END) is not None:
        actor.cancel(affliction, lambda tag: tag == END)
    actor.edit(affliction, lasts="ever")
    return course.LIMIT
