"""The `test` command."""

from chevet.core import limits
from chevet.core.notation.numbers import check_range, parse_integer
from chevet.core.notation.text import fold, pick
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.verbs import consequences
from chevet.effects.model import happened
from chevet.effects.model.commands import Trial
from chevet.effects.play import steps
from chevet.effects.ruleset import Check, ruleset


def read_stat(run: Run, written: int | str) -> str | int:
    """A skill or a characteristic of the sheet, or the score of one that it lacks."""
    if not fold(str(written)).lstrip("+-")[:1].isdigit():
        return pick(str(written), [(word, f.id) for word, f in run.rules.spellings if f.tested], "stat")
    usual = run.rules.fields[ruleset(run).resists_with]
    check_range("test", score := parse_integer(str(written)), usual.low, limits.STAT)
    return score


def check(run: Run, command: Trial) -> None:
    read_stat(run, command.tested[0])


def test(run: Run, actor: LiveActor, command: Trial) -> None:
    game, (written, difficulty) = ruleset(run), command.tested
    stat, actor.secret = read_stat(run, written), command.secret
    if stat not in game.passive_stats and steps.fails_unrolled(actor, happened.CannotAct):
        figures = {"success": False, **game.unrolled_failure}
    else:
        figures = steps.make(actor, Check(stat, difficulty, "test", "", "ruling:tests", test=command))
    consequences.conclude(run, command, actor.name, **figures)
