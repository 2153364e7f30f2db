"""Applying, removing and revealing things."""

from typing import Any

from chevet.core.model.state import END, Condition, Hazard
from chevet.core.model.syntax import SECRET, WHO, Param, Verb, arg, key
from chevet.core.notation.clock import parse_lasting, parse_span
from chevet.core.notation.text import Label
from chevet.core.play.actor import seconds_left
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects import actions, commands, course, homebrew
from chevet.effects.checking import ZONES
from chevet.effects.definition import Affliction
from chevet.effects.ruleset import ruleset

ZONE = key("zone", "zone", "word", "zone")
TOXIN = key("toxin", "toxin toxine", "word", "toxin")
_EFFECT = arg("id", "word", "effect")


def identify(run: Run, word: str, bearer: Any = None) -> str:
    """The id of a condition, hazard or toxin, counting those that `bearer` has and the catalogue has lost."""
    game = ruleset(run)
    borne = [effect.entry for effect in bearer.effects if isinstance(effect, Affliction)] if bearer else []
    entries = [*game.catalogue(run.table).values(), *borne]
    return game.identify(word, entries, [*game.vocabulary.conditions, *game.hazards], "effect")


def read_zone(run: Run, zone: str | None) -> str:
    return run.game.pick(zone, ZONES, "zone") if zone is not None else ZONES[0]


def misplaced(run: Run, option: str, cause: Label) -> Refusal:
    """The refusal of an option of `apply` that is meant for something else."""
    # A typed command can carry an option that this game's lines do not have.
    words = next(
        (p.spellings for p in run.game.verb_of[commands.Apply].params if p.field == option), (option,)
    )
    return Refusal("option-misplaced", option=[words[:2][-1], words[0]], cause=cause)


def apply(run: Run, actor: LiveActor[Any], command: commands.Apply) -> None:
    game, id = ruleset(run), identify(run, command.id)
    span = parse_lasting(command.duration) if command.duration is not None else None
    entry = game.catalogue(run.table).get(id)
    toxin_options = {"secret": command.secret, "incubation": command.incubation, "zone": command.zone}
    hazard_options = {"strangler": command.strangler, "naked": command.naked}
    stray = ({} if entry else toxin_options) | ({} if id in game.hazards else hazard_options)
    if option := next((name for name, value in stray.items() if value), None):
        raise misplaced(run, option, entry.value.label if entry else id)
    if entry:
        incubation = parse_span(command.incubation) if command.incubation is not None else None
        course.expose(
            game.host,
            actor,
            entry,
            actor.origin("toxin"),
            incubation,
            secret=command.secret,
            unsaved=not command.save,
            zone=read_zone(run, command.zone),
            lasts=command.duration,
        )
        if not command.save and entry.value.kind == "poison":
            game.poison_swallowed(actor)
    elif id in game.hazards:
        running = actor.find(Hazard, id)
        hazard = running or actor.add(Hazard(id=id, origin=actor.new_origin(id)))
        actor.say("hazard-started", f"book:{id}", cause=id)
        game.start_hazard(run, actor, hazard, command, running is None)
        if command.duration is not None:
            actor.expire_after(hazard, span, id)
    else:
        lasting = game.condition_span(id) if command.duration is None else span
        game.give_condition(actor, id, lasting, actor.origin("wound"))


def _has(run: Run, bearer: Any, id: str) -> bool:
    return id in run.game.conditions(bearer) or any(effect.id == id for effect in bearer.effects)


def _someone_has(run: Run, command: commands.Remove | commands.Reveal | commands.Last) -> None:
    bearers = [run.characters[name] for name in run.living(command.who)]
    if bearers and not any(_has(run, bearer, identify(run, command.id, bearer)) for bearer in bearers):
        id = identify(run, command.id)
        entry = ruleset(run).catalogue(run.table).get(id)
        raise Refusal("does-not-have", who=bearers[0].name, cause=entry.value.label if entry else id)


def remove(run: Run, actor: LiveActor[Any], command: commands.Remove) -> None:
    game, id = ruleset(run), identify(run, command.id, actor)
    for affliction in actor.every(Affliction, id):
        course.cure(game.host, actor, affliction, "removed")
    if hazard := actor.find(Hazard, id):
        game.end_hazard(actor, hazard)
    if id in game.vocabulary.conditions:
        game.remove_condition(actor, id)
        if id in game.conditions(actor):
            actor.say("condition-held", "ruling:conditions", cause=id)


def reveal(run: Run, actor: LiveActor[Any], command: commands.Reveal) -> None:
    doses = actor.every(Affliction, identify(run, command.id, actor))
    for affliction in doses:
        actor.edit(affliction, secret=False)
    if doses:
        actor.say("revealed", "ruling:secrets", cause=doses[0].entry.value.label)


def action(run: Run, actor: LiveActor[Any], command: commands.Action) -> None:
    game, id = ruleset(run), identify(run, command.id, actor)
    refusal = Refusal("no-action", who=actor.name, word=command.id)
    for affliction in actor.every(Affliction, id):
        for tag, _ in actions.actions_of(affliction, run.rules):
            obstacle = actions.obstacle(game.host, actor, run.now, affliction, tag)
            if obstacle is None:
                actions.take(game.host, actor, affliction, tag)
                return
            refusal = obstacle
    raise refusal


def last(run: Run, actor: LiveActor[Any], command: commands.Last) -> None:
    id, span = identify(run, command.id, actor), parse_lasting(command.duration)
    effects = [e for e in actor.effects if e.id == id and isinstance(e, Condition | Hazard | Affliction)]
    if not effects and _has(run, actor, id):
        raise Refusal("held-in-place", who=actor.name, cause=id)
    for effect in effects:
        label, tag = id, END
        if isinstance(effect, Affliction):
            label, actor.secret = effect.entry.value.label, effect.secret  # type: ignore[assignment]
            tag = _expiry_tag(actor, effect)
        seconds = actor.expire_after(effect, span, label, tag)
        if span is None:
            actor.say("lasts-forever", "gm", cause=label)
        else:
            actor.say("lasts", "gm", cause=label, seconds=seconds, turns=span.in_turns, dice="")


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


def affliction_verbs(*apply_options: Param) -> tuple[Verb, ...]:
    options = (
        key("duration", "for pendant", "duration"),
        key("save", "save jet", "yes"),
        key("incubation", "incubation", "duration"),
        SECRET,
        *apply_options,
    )
    return (
        Verb(commands.Apply, "applique", (WHO, _EFFECT, *options), each=apply),
        Verb(commands.Remove, "retire", (WHO, _EFFECT), _someone_has, remove),
        Verb(commands.Reveal, "revele", (WHO, arg("id", "word", "toxin")), _someone_has, reveal),
        Verb(commands.Action, "action", (WHO, arg("id", "word", "toxin")), each=action),
        Verb(commands.Last, "dure", (WHO, _EFFECT, arg("duration", "duration")), _someone_has, last),
        Verb(commands.Brew, whole=homebrew.brew),
        Verb(commands.Forget, "oublie", (arg("id", "word", "homebrew"),), homebrew.forget),
    )
