"""How Guerre Astrale's commands are spelt, and its house rules."""

import msgspec

from chevet.core import limits
from chevet.core.model.events import Term
from chevet.core.model.syntax import BY, SECRET, WHO, HouseRule, Verb, arg, flag, key
from chevet.core.notation.numbers import check_range, parse_integer
from chevet.core.notation.text import fold
from chevet.core.play.game import COMMON_RULES
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.verbs.common import COMMON_VERBS
from chevet.effects.checking import read_definition
from chevet.effects.homebrew import install
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs import TOXIN, affliction_verbs
from chevet.games.guerre_astrale import checks, commands, damage, fatigue, movement, rest
from chevet.games.guerre_astrale.sheet import LIGHT_MALUS, STATS, Sheet
from chevet.games.guerre_astrale.stat_blocks import read_stat_block

HOUSE_RULES = (
    *COMMON_RULES,
    HouseRule("exhaustion", "epuisement", {"as-written": "comme-ecrit", "threshold-only": "seuil-seul"}),
    HouseRule("base-health", "sante-de-base", {"rolled": "lancee", "average": "moyenne"}),
    HouseRule("disease-blocks-rest", "maladie-bloque-repos", {"no": "non", "yes": "oui"}),
    HouseRule("warmth", "rechauffement", {"rest": "repos", "instant": "immediat"}),
)


def test(run: Run, actor: LiveActor[Sheet], command: commands.Test) -> None:
    written = str(command.stat)
    if fold(written).lstrip("+-")[:1].isdigit():
        check_range("test", score := parse_integer(written), -limits.STAT, limits.STAT)
        terms: list[Term] = [(score, "", False)]
    else:
        stat = run.game.pick(written, STATS, "stat")
        terms = [(getattr(actor.sheet, stat), f"field.{stat}", False)]
    if command.sight and LIGHT_MALUS[actor.sheet.light]:
        terms.append((LIGHT_MALUS[actor.sheet.light], actor.sheet.light, False))
    success, total = checks.roll(actor, terms, command.difficulty, "test", "", "ruling:tests")
    run.report(actor.name, success=success, total=total)


def define(run: Run, command: commands.Define) -> None:
    plain = msgspec.to_builtins(read_stat_block(command.id, command.text))
    install(run, [read_definition(command.id, plain, ruleset(run).vocabulary)])


_DIFFICULTY = key("difficulty", "difficulty difficulte", "integer")

VERBS = (
    *COMMON_VERBS,
    *affliction_verbs(),
    Verb(
        commands.Damage, "degats", (WHO, arg("parts", "parts", "damage"), BY, TOXIN, SECRET), each=damage.hit
    ),
    Verb(
        commands.Test,
        "test",
        (WHO, arg("stat", "word", "stat"), _DIFFICULTY, flag("sight", "sight vue")),
        each=test,
    ),
    Verb(
        commands.Strain,
        "fatigue",
        (WHO, _DIFFICULTY, key("cause", "cause cause", "word", "strain")),
        each=fatigue.strain,
    ),
    Verb(
        commands.Rest,
        "repos",
        (WHO, key("sleep", "sleep sommeil", "duration"), key("idle", "idle inactivite", "duration")),
        rest.rest,
    ),
    Verb(
        commands.Move,
        "deplace",
        (
            WHO,
            arg("gait", "word", "gait"),
            flag("difficult", "difficult difficile"),
            flag("combat", "combat combat"),
            key("duration", "for pendant", "duration"),
        ),
        movement.move,
    ),
    Verb(commands.Define, "definis", (arg("id", "word"), arg("text", "rest")), define),
)
