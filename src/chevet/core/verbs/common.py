"""The verbs that every game has, and the two that set up the table."""

from collections.abc import Callable

from chevet.core import limits
from chevet.core.model import commands
from chevet.core.model.syntax import WHO, Verb, arg, flag, key
from chevet.core.notation.text import pick
from chevet.core.play import combat, timeline
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import roster


def set_rules(run: Run, command: commands.Rule) -> None:
    if not command.values:
        raise Refusal("missing-argument", verb="rule", what="a.house-rule")
    chosen = dict(run.table.rules)
    for name, written in command.values.items():
        rule = pick(
            name, [(word, r) for r in run.game.house_rules for word in (r.id, r.french)], "house-rule"
        )
        value = pick(
            str(written), [(word, en) for en, fr in rule.values.items() for word in (en, fr)], "value"
        )
        chosen[rule.id] = value
        run.say("rule-set", f"house:{rule.id}", setting=f"rule.{rule.id}", value=f"rule.{rule.id}.{value}")
    run.change_table(rules=tuple(sorted(chosen.items())))
    run.rules = run.game.rules(run.table)


def queue_dice(run: Run, command: commands.Dice) -> None:
    if not command.values and not command.clear:
        raise Refusal("missing-argument", verb="dice", what="a.integers")
    queue = (() if command.clear else run.table.queue) + command.values
    if len(queue) > limits.QUEUED_DICE:
        raise Refusal("too-many-dice", limit=limits.QUEUED_DICE)
    run.change_table(queue=queue)
    run.say("dice-queued" if queue else "dice-cleared", "gm", values=list(queue[:30]), count=len(queue))


def run_batch(run: Run, command: commands.Batch) -> None:
    for part in command.commands:
        run.then(part)


_FIELDS = arg("fields", "pairs", "field")

COMMON_VERBS = (
    Verb(commands.Rule, "regle", (arg("values", "pairs", "house-rule"),), set_rules),
    Verb(
        commands.Add,
        "ajoute",
        (
            arg("who", "names"),
            _FIELDS,
            flag("npc", "npc pnj"),
            key("count", "count nombre", "integer", low=1, high=limits.CHARACTERS),
        ),
        roster.add,
    ),
    Verb(commands.Set, "fixe", (WHO, _FIELDS), roster.set_fields),
    Verb(commands.Rename, "renomme", (arg("who", "name"), arg("name", "word")), roster.rename),
    Verb(commands.Dismiss, "renvoie", (WHO,), roster.dismiss),
    Verb(commands.Heal, "soigne", (WHO, arg("amount", "amount")), each=roster.heal),
    Verb(
        commands.Dice,
        "des",
        (arg("values", "integers", low=0, high=limits.DICE * limits.FACES), flag("clear", "clear vide")),
        queue_dice,
    ),
    Verb(commands.Answer, "reponds", (arg("value", "word", "answer"),)),
    Verb(
        commands.Correct,
        "corrige",
        (arg("value", "word"), key("die", "die de", "integer", low=1, high=limits.AMOUNT)),
    ),
    Verb(
        commands.Advance,
        "avance",
        (arg("duration", "duration"), flag("until", "until jusqua jusqu'a")),
        timeline.advance,
    ),
    Verb(commands.Resume, "reprends", (), timeline.resume),
    Verb(
        commands.Combat,
        "combat",
        (
            arg("action", "word", "combat-action"),
            WHO,
            key("after", "after apres", "name"),
            flag("initiative", "initiative"),
        ),
        combat.combat,
    ),
    Verb(commands.Next, "suivant", (), combat.next_turn),
    Verb(commands.Undo, "annule"),
    Verb(commands.Redo, "retablis"),
    Verb(commands.Batch, whole=run_batch),
    Verb(
        commands.Odds,
        "pronostic",
        (
            WHO,
            arg("duration", "duration"),
            key("what_if", "if si", "text"),
            flag("act", "act agit"),
            flag("compare", "compare"),
            key("effort", "effort", "integer", low=1, high=100),
        ),
    ),
    Verb(commands.Danger, "danger", (arg("id", "word", "peril"), key("duration", "for pendant", "duration"))),
    Verb(commands.Coming, "a-venir", (WHO,)),
)

# The steps that commands break into. They are stored while a question waits, and never typed.
COMMON_TASKS: dict[type[commands.Command], Callable[..., None]] = {
    timeline.RunClock: timeline.run_clock,
    combat.TurnStep: combat.turn_step,
    roster.Erase: roster.erase,
}
