"""What concerns the table and no sheet: house rules, the GM's queued dice, his notes and his evenings."""

from chevet.core import limits
from chevet.core.model import commands, happened
from chevet.core.model.state import Remark
from chevet.core.notation.text import fold, pick
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import split_key


def read_rules(run: Run, command: commands.Rule) -> dict[str, str]:
    if not command.values:
        raise Refusal("missing-argument", verb="rule", what="a.house-rule")
    chosen = {}
    for name, written in command.values.items():
        if split_key(name)[1]:
            raise Refusal("not-relative", name=split_key(name)[0])
        rule = pick(
            name,
            [(word, r) for r in run.game.house_rules for word in (r.id, r.french)],
            "house-rule",
            bilingual=True,
        )
        if rule.id in chosen:
            raise Refusal("given-twice", name=name)
        spellings = [(word, en) for en, fr in rule.values.items() for word in (en, fr)]
        chosen[rule.id] = pick(str(written), spellings, "value", bilingual=True)
    return chosen


def set_rules(run: Run, command: commands.Rule) -> None:
    chosen = read_rules(run, command)
    # Those whom the clock has left behind were idle under the old rules.
    for name in run.characters if run.skipping else ():
        run.actor(name)
    for id, value in chosen.items():
        run.say(happened.RuleSet(setting=f"rule.{id}", value=f"rule.{id}.{value}"), f"house:{id}")
    run.change_table(rules=tuple(sorted((dict(run.table.rules) | chosen).items())))


def queue_dice(run: Run, command: commands.Dice) -> None:
    if not command.values and not command.clear:
        raise Refusal("missing-argument", verb="dice", what="a.integers")
    queue = (() if command.clear else run.table.queue) + command.values
    if len(queue) > limits.QUEUED_DICE:
        raise Refusal("too-many-dice", limit=limits.QUEUED_DICE)
    run.change_table(queue=queue)
    run.say(
        (happened.DiceQueued if queue else happened.DiceCleared)(values=list(queue[:30]), count=len(queue)),
        "gm",
    )


def run_batch(run: Run, command: commands.Batch) -> None:
    for part in command.commands:
        run.then(part)


def evening(run: Run, command: commands.Evening) -> None:
    run.say(happened.Evening(), "gm")


def check_note(run: Run, command: commands.Note) -> None:
    if command.erase and not command.about:
        raise Refusal("missing-option", verb="note", option=["sur", "about"])
    if command.erase and command.public:
        raise Refusal("one-or-the-other", one=["efface", "erase"], other=["public", "public"])
    if not command.erase and not fold(command.text):
        raise Refusal("missing-argument", verb="note", what="a.sentence")


def note(run: Run, command: commands.Note) -> None:
    names = run.targets(command.about) if command.about else []
    if command.erase:
        _erase_notes(run, names, command.text)
        return
    for actor in map(run.actor, names):
        if len(actor.remarks) >= limits.NOTES:
            raise Refusal("too-many-notes", who=actor.name, limit=limits.NOTES)
        actor.remarks = tuple(dict.fromkeys((*actor.remarks, Remark(command.text, command.public))))
    seen = run.on_stage(names) if command.public else names
    # A public note on nobody but the offstage waits on their cards until they enter.
    is_told = command.public and (seen or not names)
    run.say(
        (happened.NotePublic if is_told else happened.Note)(
            text=command.text, names=seen if is_told else names
        ),
        "gm",
    )


def _erase_notes(run: Run, names: list[str], text: str) -> None:
    count = 0
    for actor in map(run.actor, names):
        left = tuple(remark for remark in actor.remarks if text and fold(remark.text) != fold(text))
        count, actor.remarks = count + len(actor.remarks) - len(left), left
    if not count:
        raise Refusal("no-such-note", who=names[0])
    run.say(happened.NotesErased(count=count, names=names), "gm")
