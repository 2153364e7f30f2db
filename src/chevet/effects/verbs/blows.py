"""What every game's `damage` shares: dice rolled once for all, a save, halving, and poison in the wound."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from chevet.core.model.body import Origin
from chevet.core.model.commands import Command, Part
from chevet.core.model.events import Term, amount_term
from chevet.core.model.syntax import BY, SECRET, WHO, arg, flag, key
from chevet.core.notation.dice import parse_positive
from chevet.core.notation.numbers import halve
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.model import happened
from chevet.effects.model.commands import Blow
from chevet.effects.model.definition import Entry
from chevet.effects.play import course
from chevet.effects.ruleset import ruleset

RULE = "ruling:saves"
PARAMS = (
    WHO,
    arg("parts", "parts", "damage"),
    BY,
    key("toxin", "toxin toxine", "word", "toxin"),
    SECRET,
    key("save", "save jet", "word", "save", is_closed=False),
    flag("avoid", "avoid esquive"),
    flag("half", "half moitie"),
    flag("shared", "shared commun"),
    flag("clean", "clean sans-venin"),
)


def damage_type(run: Run, part: Part) -> str:
    return run.game.pick(part.type or run.game.damage_types[0], run.game.damage_types, "damage")


def check(run: Run, command: Any, *of_the_save: str) -> None:
    """`of_the_save` are the game's own options that only a save uses."""
    for part in command.parts:
        parse_positive(part.amount)
        damage_type(run, part)
    if command.save is None:
        _refuse_options(run, command, ("avoid", *of_the_save), "option-needs-save")
    if command.by is None and command.toxin is None:
        _refuse_options(run, command, ("secret",), "option-needs-toxin")


def _refuse_options(run: Run, command: Any, options: Iterable[str], code: str) -> None:
    for param in run.game.verb_of[type(command)].params:
        value = getattr(command, param.field)
        if param.field in options and value is not None and value is not False:
            raise Refusal(code, option=[param.spellings[:2][-1], param.spellings[0]])


def is_envenomed(run: Run, command: Any) -> bool:
    """Whether the attacker's venom and coated weapon go with this hit: a fang or a blade, not a spell."""
    is_plain = command.by is not None and command.save is None and not command.clean
    return is_plain and any(damage_type(run, part) == run.game.damage_types[0] for part in command.parts)


def poisons(run: Run, command: Any) -> list[tuple[Entry, bool]]:
    """The attacker's venom and the command's toxin, each with whether it is a secret."""
    game, attacker = ruleset(run), None if command.by is None else run.helper(command.by)
    found = []
    if attacker and attacker.sheet.venom and is_envenomed(run, command):
        found.append((game.find_entry(attacker.sheet.venom, run.table), True))
    if command.toxin is not None:
        entry = game.find_entry(command.toxin, run.table)
        secret = command.secret or bool(attacker and attacker.offstage)
        found = [*(pair for pair in found if pair[0] != entry), (entry, secret)]
    return found


def prepare(run: Run, command: Any, *of_the_toxin: str, is_poisoned: bool = False) -> Command:
    """The command for each target, with its dice already rolled if all share them."""
    if not poisons(run, command) and not is_poisoned:
        _refuse_options(run, command, ("secret", *of_the_toxin), "option-needs-toxin")
    if command.shared or command.save is not None:
        secret = not run.on_stage(run.targets(command.who))
        parts = [
            replace(part, rolled=run.total(parse_positive(part.amount), "damage", secret=secret))
            if part.rolled is None
            else part
            for part in command.parts
        ]
        command = replace(command, parts=tuple(parts))
    prepared: Command = command
    return prepared


def amount_terms(
    actor: LiveActor[Any], command: Blow, part: Part, extras: Iterable[Term], saved: bool
) -> list[Term]:
    """One part of the hit, as it stands before any protection."""
    amount = parse_positive(part.amount)
    terms = [
        amount_term(amount, actor.total(amount, "damage") if part.rolled is None else part.rolled),
        *extras,
    ]
    for label in ["term.half"] * command.half + ["term.saved"] * saved:
        total = max(0, sum([term[0] for term in terms]))
        terms.append((halve(total, actor.rules["rounding"]) - total, label, False))
    return terms


def add_part(terms: list[Term], part: list[Term]) -> None:
    """Join a part of the hit to those of its type. One that comes to less than 0 counts as 0."""
    for some in (terms, part) if terms else ():
        if (total := sum([term[0] for term in some])) < 0:
            some.append((-total, "term.floor", False))
    terms += part


def avoids(run: Run, actor: LiveActor[Any], command: Blow, saved: bool) -> bool:
    if command.save is not None:
        run.report(actor.name, success=saved)
    if saved and command.avoid:
        actor.say(happened.Avoided(), RULE)
    return saved and command.avoid


def fails_unrolled(run: Run, actor: LiveActor[Any], told_as: type[happened.Caused]) -> bool:
    """Whether he is down or helpless, and so fails without a roll, which the story then says."""
    cause = "term.down" if actor.was.down else ruleset(run).host.conditions.standing(actor).helpless
    if cause:
        actor.say(told_as(cause), RULE)
    return bool(cause)


def poison(
    run: Run, actor: LiveActor[Any], toxins: Iterable[tuple[Entry, bool]], origin: Origin, **options: Any
) -> None:
    for entry, secret in toxins:
        course.expose(ruleset(run).host, actor, entry, origin, secret=secret, **options)
