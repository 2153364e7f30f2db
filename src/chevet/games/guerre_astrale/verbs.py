"""How Guerre Astrale's commands are spelt, and its house rules."""

import msgspec

from chevet.core.model.syntax import FOR, WHO, HouseRule, Verb, arg, flag, key
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.game import COMMON_RULES
from chevet.core.verbs import consequences
from chevet.core.verbs.common import COMMON_VERBS
from chevet.effects.model.checking import read_definition
from chevet.effects.model.definition import Definition
from chevet.effects.model.happened import CannotAct
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs import blows
from chevet.effects.verbs.common import effect_verbs
from chevet.effects.verbs.homebrew import install
from chevet.games.guerre_astrale import commands
from chevet.games.guerre_astrale.rules import (
    checks,
    damage,
    fatigue,
    marching,
    movement,
    nights,
    pursuits,
    rest,
)
from chevet.games.guerre_astrale.rules.road import ROAD
from chevet.games.guerre_astrale.rules.sheet import LIGHT_MALUS, Sheet
from chevet.games.guerre_astrale.stat_blocks import read_stat_block
from chevet.journeys.verbs import journey_verbs

HOUSE_RULES = (
    *COMMON_RULES,
    HouseRule("exhaustion", "epuisement", {"as-written": "comme-ecrit", "threshold-only": "seuil-seul"}),
    HouseRule("base-health", "sante-de-base", {"rolled": "lancee", "average": "moyenne"}),
    HouseRule("disease-blocks-rest", "maladie-bloque-repos", {"yes": "oui", "no": "non"}),
    HouseRule("warmth", "rechauffement", {"instant": "immediat", "rest": "repos"}),
)


def check_test(run: Run, command: commands.Test) -> None:
    checks.read_stat(run.game, command.stat)


def test(run: Run, actor: LiveActor[Sheet], command: commands.Test) -> None:
    stat, actor.secret = checks.read_stat(run.game, command.stat), command.secret
    if stat != "robustesse" and blows.fails_unrolled(run, actor, CannotAct):
        consequences.conclude(run, command, actor.name, success=False, total=None)
        return
    terms = checks.stat_terms(actor, stat)
    if command.sight and LIGHT_MALUS[actor.sheet.light]:
        terms.append((LIGHT_MALUS[actor.sheet.light], actor.sheet.light, False))
    success, total = checks.roll(actor, terms, command.difficulty, "test", "", "ruling:tests")
    consequences.conclude(run, command, actor.name, success=success, total=total)


def read_block(run: Run, command: commands.Define) -> Definition:
    plain = msgspec.to_builtins(read_stat_block(command.id, command.text))
    return read_definition(command.id, plain, ruleset(run).vocabulary)


def define(run: Run, command: commands.Define) -> None:
    install(run, [read_block(run, command)])


_DIFFICULTY = key("difficulty", "difficulty difficulte", "integer")

_GAIT = arg("gait", "word", "gait")
_DIFFICULT = flag("difficult", "difficult difficile")
_SLEEP = key("sleep", "sleep sommeil", "duration")
_MEANWHILE = flag("meanwhile", "meanwhile en-parallele")

VERBS = (
    *COMMON_VERBS,
    *effect_verbs(),
    Verb(
        commands.Damage,
        "degats",
        (*blows.PARAMS, _DIFFICULTY),
        blows.prepare,
        damage.hit,
        check=damage.check_hit,
    ),
    Verb(
        commands.Test,
        "test",
        (
            WHO,
            arg("stat", "word", "stat", is_closed=False),
            _DIFFICULTY,
            flag("sight", "sight vue"),
            *consequences.PARAMS,
        ),
        consequences.vet,
        test,
        check=check_test,
        tasks=consequences.TASKS,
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
        (WHO, _SLEEP, key("idle", "idle inactivite", "duration"), _MEANWHILE),
        pursuits.call_rest,
        check=pursuits.check_rest,
        tasks={rest.LieDown: pursuits.lie_down, nights.ReviewNights: nights.review},
        runs_clock=lambda command: not command.meanwhile,
    ),
    Verb(
        commands.Move,
        "deplace",
        (
            WHO,
            _GAIT,
            _DIFFICULT,
            flag("combat", "combat combat"),
            FOR,
            flag("together", "together ensemble"),
            _MEANWHILE,
        ),
        movement.move,
        check=movement.check_move,
        tasks={
            movement.Stride: movement.stride,
            movement.SetOff: movement.set_off,
            movement.Arrive: movement.arrive,
            movement.ReportMove: movement.report,
            marching.BreakOff: marching.break_off,
            marching.FallOut: marching.fall_out,
            marching.Regroup: marching.regroup,
        },
        runs_clock=movement.runs_clock,
    ),
    *journey_verbs(ROAD),
    Verb(commands.Define, "definis", (arg("id", "word"), arg("text", "rest")), define, check=read_block),
)
