"""Applying, timing, revealing and removing conditions, hazards, toxins and effects."""

from typing import Any

from chevet.core.model.state import END, Character, Ongoing
from chevet.core.notation.clock import parse_lasting, parse_span
from chevet.core.notation.text import Label, verbatim
from chevet.core.play import kept
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.model import commands, happened
from chevet.effects.model.course import LIMIT, Course, courses
from chevet.effects.model.definition import PERILS, TOXINS, Entry
from chevet.effects.play import actions, holding, interpreter
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs import giving

Aimed = commands.Remove | commands.Reveal | commands.Last | commands.Action


def _borne(character: Character) -> tuple[Entry, ...]:
    return tuple(course.entry for course in courses(character) if course.kind != "level")


def identify(run: Run, word: str, character: Character | LiveActor | None = None) -> str:
    """The id of something that can be borne, counting what the catalogue has lost but someone still has."""
    game, given = ruleset(run), giving.id_of(word)
    if character and any(effect.id == given for effect in character.effects):
        return given
    if word in run.rules.entries:
        return word
    borne = {entry for other in run.characters.values() for entry in other.ask(_borne)}
    if any(entry.value.id == given for entry in borne):
        return given
    return game.identify(
        word, [*sorted(borne, key=lambda e: e.value.id), *run.rules.entries.values()], (), "effect"
    )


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


def misplaced(run: Run, command: Any, option: str, cause: Label) -> Refusal:
    """The refusal of an option that is meant for something else."""
    words = next(param.spellings for param in run.game.verb_of[type(command)].params if param.field == option)
    return Refusal("option-misplaced", option=[words[:2][-1], words[0]], cause=cause)


def check_apply(run: Run, command: commands.Apply) -> None:
    definition = ruleset(run).find_entry(command.id, run.table, "effect").value
    is_toxin = definition.kind in TOXINS
    unfit = {
        # The book's hazards are plain to see.
        "secret": command.secret and not is_toxin and (definition.kind == "condition" or definition.book),
        "incubation": command.incubation is not None and not is_toxin,
        "save": not command.save and not is_toxin,
    }
    if option := next((name for name in unfit if unfit[name]), None):
        raise misplaced(run, command, option, definition.cause)
    if command.duration is not None:
        parse_lasting(command.duration)


def apply(run: Run, actor: LiveActor, command: commands.Apply, **fields: Any) -> None:
    """`fields` are those of `Course` that the game's own options set."""
    entry = ruleset(run).find_entry(command.id, run.table, "effect")
    if entry.value.kind == "hazard":
        start_hazard(actor, entry, command.duration, secret=command.secret, **fields)
        return
    origin = actor.origin("toxin" if entry.value.kind in TOXINS else "wound")
    incubation = parse_span(command.incubation) if command.incubation is not None else None
    interpreter.apply(
        actor,
        entry,
        origin,
        command.duration,
        incubation,
        secret=command.secret,
        unsaved=not command.save,
        **fields,
    )


def start_hazard(actor: LiveActor, entry: Entry, duration: str | None = None, **fields: Any) -> None:
    """A hazard is a source of wounds of its own, even in a fight."""
    had, hazard = actor.find(Course, entry.value.id), entry.value
    origin = had.origin if had else actor.new_origin(hazard.id if hazard.book else "hazard")
    interpreter.apply(actor, entry, origin, duration, **fields)


def require_borne(run: Run, character: Character, command: Aimed) -> str:
    try:
        id = identify(run, command.id, character)
    except Refusal:  # an effect that has ended
        id = giving.id_of(command.id)
    if all(effect.id != id for effect in character.effects):
        entry = ruleset(run).catalogue(run.table).get(id)
        label = entry.value.cause if entry else verbatim(command.id)
        raise Refusal("does-not-have", who=character.name, cause=label)
    return id


def remove(run: Run, actor: LiveActor, command: commands.Remove) -> None:
    interpreter.remove(actor, id := identify(run, command.id, actor))
    if held := standing(actor).conditions.get(id):
        actor.say(happened.ConditionHeld(held.cause), "ruling:conditions")


def require_named(run: Run, character: Character, command: commands.Reveal) -> None:
    id = require_borne(run, character, command)
    if not any(course.id == id for course in courses(character, "effect", *PERILS)):
        raise Refusal("no-secret", who=character.name, word=command.id)


def reveal(run: Run, actor: LiveActor, command: commands.Reveal) -> None:
    id = identify(run, command.id, actor)
    doses = [actor.edit(effect, secret=False) for effect in actor.every(Course, id)]
    actor.say(
        (happened.Revealed if doses[0].kind in PERILS else happened.EffectRevealed)(doses[0].label),
        "ruling:secrets",
    )


def find_action(run: Run, character: Character, command: commands.Action) -> tuple[Course, int]:
    id, refusal = (
        identify(run, command.id, character),
        Refusal("no-action", who=character.name, word=command.id),
    )
    for course in courses(character):
        for tag, _ in course.triggers("action", run.rules) if course.id == id else ():
            actions.require_able(character)
            obstacle = actions.obstacle(
                character, run.rules, course, tag, character.seconds_left(course, tag, run.now)
            )
            if obstacle is None:
                return course, tag
            refusal = obstacle
    raise refusal


def action(run: Run, actor: LiveActor, command: commands.Action) -> None:
    actions.take(actor, *find_action(run, actor.was, command))


def find_timed(run: Run, character: Character, command: commands.Last) -> list[Ongoing]:
    """What runs under that name with a time of its own."""
    id = require_borne(run, character, command)
    effects = [
        e
        for e in character.effects
        if (e.id == id and e.kind != "condition") or (id in e.holds and not e.kind)
    ]
    if not effects:
        raise Refusal("held-in-place", who=character.name, cause=standing(character).conditions[id].cause)
    return effects


def last(run: Run, actor: LiveActor, command: commands.Last) -> None:
    span, id = parse_lasting(command.duration), identify(run, command.id, actor)
    for effect in find_timed(run, actor.was, command):
        course = effect if isinstance(effect, Course) else actor.find(Course, id)
        label, actor.secret = course.label if course else id, not effect.is_public
        tag = _expiry_tag(actor, effect) if isinstance(effect, Course) else END
        per_turn = course is not None and holding.acts_each_turn(course.current, run.rules)
        seconds = actor.expire_after(effect, span, label, tag, per_turn=per_turn)
        if span is None:
            actor.say(happened.LastsForever(label), "gm")
        else:
            actor.say(happened.Lasts(cause=label, seconds=seconds, turns=span.in_turns, dice=""), "gm")
    actor.secret = False


def _expiry_tag(actor: LiveActor, course: Course) -> int:
    """While latent, the GM's duration is the wait for the onset; afterwards, the time to the end."""
    if course.current.latent or course.kind == "effect":
        return END
    if course.definition.ends_with(course.phase):
        actor.cancel(course, lambda tag: tag == END)
    actor.edit(course, lasts="ever")
    return LIMIT
