"""The `damage` command: dice rolled once for all, a save, halving, and poison in the wound."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from chevet.core.model import body
from chevet.core.model.commands import Part
from chevet.core.model.events import Term, amount_term, total
from chevet.core.model.state import Character, Table
from chevet.core.notation.dice import parse_positive
from chevet.core.notation.numbers import halve
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.model import happened
from chevet.effects.model.commands import Blow
from chevet.effects.model.definition import DAMAGE, Entry
from chevet.effects.play import interpreter, steps
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import Check, Harm, Ruleset, ruleset
from chevet.effects.verbs.testing import read_stat

RULE = "ruling:saves"
# Each toxin that a hit carries, with whether it is a secret.
Poisons = list[tuple[Entry, bool]]


def damage_type(run: Run, part: Part) -> str:
    return run.game.pick(part.type or run.game.damage_types[0], run.game.damage_types, "damage")


def check(run: Run, command: Blow) -> None:
    for part in command.parts:
        parse_positive(part.amount)
        damage_type(run, part)
    if command.save is None:
        refuse_options(run, command, ("avoid", command.difficulty_key), "option-needs-save")
    else:
        read_stat(run, command.save)
    if command.by is None and command.toxin is None:
        refuse_options(run, command, ("secret",), "option-needs-toxin")


def refuse_options(run: Run, command: Blow, options: Iterable[str], code: str) -> None:
    for param in run.game.verb_of[type(command)].params:
        value = getattr(command, param.field)
        if param.field in options and value is not None and value is not False:
            raise Refusal(code, option=[param.spellings[:2][-1], param.spellings[0]])


def is_envenomed(run: Run, command: Blow) -> bool:
    """Whether the attacker's venom and coated weapon go with this hit: a fang or a blade, not a spell."""
    is_plain = command.by is not None and command.save is None and not command.clean
    return is_plain and any(damage_type(run, part) == run.game.damage_types[0] for part in command.parts)


def carried(game: Ruleset, table: Table, attacker: Character | LiveActor) -> list[Entry]:
    """What coats his weapon, and his venom."""
    coating, venom = [e for effect in attacker.effects for e in effect.poisons], attacker.sheet["venom"]
    return [*coating, game.find_entry(venom, table)] if venom else coating


def poisons(run: Run, command: Blow) -> Poisons:
    """What the attacker carries, and the command's toxin."""
    game, attacker = ruleset(run), None if command.by is None else run.helper(command.by)
    found: Poisons = []
    if attacker and is_envenomed(run, command):
        found += [(entry, True) for entry in carried(game, run.table, attacker)]
    if command.toxin is not None:
        entry = game.find_entry(command.toxin, run.table)
        secret = command.secret or bool(attacker and attacker.offstage)
        found = [*(pair for pair in found if pair[0] != entry), (entry, secret)]
    return found


def prepare(run: Run, command: Blow) -> Blow:
    """The command for each target, with its dice already rolled if all share them."""
    if not poisons(run, command):
        refuse_options(run, command, ("secret",), "option-needs-toxin")
    if not (command.shared or command.save is not None):
        return command
    secret = not run.on_stage(run.targets(command.who))
    parts = [
        replace(part, rolled=run.total(parse_positive(part.amount), "damage", secret=secret))
        if part.rolled is None
        else part
        for part in command.parts
    ]
    return replace(command, parts=tuple(parts))


def hit(run: Run, actor: LiveActor, command: Blow, extras: Iterable[Term] = (), **of_toxins: Any) -> bool:
    """`extras` add to its first amount. `of_toxins` are fields of the `Course` of any toxin that it carries.

    Gives whether it landed.
    """
    game = ruleset(run)
    extras = [*(_attacker_terms(game, run.helper(command.by)) if command.by is not None else ()), *extras]
    saved = command.save is not None and _saves(run, actor, command, read_stat(run, command.save))
    if saved and command.avoid:
        actor.say(happened.Avoided(), RULE)
        return False
    by_type: dict[str, list[list[Term]]] = {}
    for part in command.parts:
        by_type.setdefault(damage_type(run, part), []).append(_terms(actor, command, part, extras, saved))
        extras = []
    origin, pv_before = actor.origin("hit"), actor.ask(body.pv)
    for kind, parts in by_type.items():
        game.suffer(
            actor, Harm(kind, parts, origin, "", "book:damage", hit=command, is_hit=True, meets_armour=True)
        )
    if actor.ask(body.pv) < pv_before:
        interpreter.after_hurt(actor)
        for entry, secret in poisons(run, command):
            interpreter.apply(actor, entry, origin, secret=secret, **of_toxins)
    return True


def _attacker_terms(game: Ruleset, attacker: LiveActor) -> list[Term]:
    malus = attacker.ask(body.count, game.weakens_hits) if game.weakens_hits else 0
    weakness: list[Term] = [(-malus, f"term.attacker-{game.weakens_hits}", False)] if malus else []
    return [*weakness, *standing(attacker).terms(DAMAGE)]


def _saves(run: Run, actor: LiveActor, command: Blow, stat: str | int) -> bool:
    game, difficulty = ruleset(run), getattr(command, command.difficulty_key)
    told_as = happened.CannotDodge if stat == game.dodges_with else happened.CannotAct
    is_helpless = stat not in game.passive_stats and steps.fails_unrolled(actor, told_as)
    saved = not is_helpless and steps.make(actor, Check(stat, difficulty, "test", "", RULE))["success"]
    run.report(actor.name, success=saved)
    return bool(saved)


def _terms(actor: LiveActor, command: Blow, part: Part, extras: Iterable[Term], saved: bool) -> list[Term]:
    """One part of the hit, as it stands before any protection."""
    amount = parse_positive(part.amount)
    terms = [
        amount_term(amount, actor.total(amount, "damage") if part.rolled is None else part.rolled),
        *extras,
    ]
    for label in ["term.half"] * command.half + ["term.saved"] * saved:
        whole = max(0, total(terms))
        terms.append((halve(whole, actor.rules["rounding"]) - whole, label, False))
    return terms
