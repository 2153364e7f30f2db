"""How Guerre Astrale's commands are spelt, and its house rules."""

import msgspec
from msgspec.structs import replace

from chevet.core.model.syntax import FOR, WHO, HouseRule, Verb, arg, flag, key
from chevet.core.play.run import Run
from chevet.core.seam.game import COMMON_RULES
from chevet.effects.model.definition import Definition
from chevet.effects.play.checking import read_definition
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs.common import DIFFICULTY, TEST
from chevet.effects.verbs.homebrew import install
from chevet.games.guerre_astrale import commands
from chevet.games.guerre_astrale.rules import fatigue, marching, movement, pursuits, rest
from chevet.games.guerre_astrale.rules.road import ROAD
from chevet.games.guerre_astrale.stat_blocks import read_stat_block
from chevet.games.standard import with_shared_verbs

HOUSE_RULES = (
    *COMMON_RULES,
    HouseRule("exhaustion", "epuisement", {"as-written": "comme-ecrit", "threshold-only": "seuil-seul"}),
    HouseRule("base-health", "sante-de-base", {"rolled": "lancee", "average": "moyenne"}),
    HouseRule("disease-blocks-rest", "maladie-bloque-repos", {"yes": "oui", "no": "non"}),
    HouseRule("warmth", "rechauffement", {"instant": "immediat", "rest": "repos"}),
)


def read_block(run: Run, command: commands.Define) -> Definition:
    plain = msgspec.to_builtins(read_stat_block(command.id, command.text))
    return read_definition(command.id, plain, ruleset(run), run.table)


def define(run: Run, command: commands.Define) -> None:
    install(run, [read_block(run, command)])


_GAIT = arg("gait", "word", "gait")
_DIFFICULT = flag("difficult", "difficult difficile")
_SLEEP = key("sleep", "sleep sommeil", "duration")
_MEANWHILE = flag("meanwhile", "meanwhile en-parallele")

VERBS = with_shared_verbs(
    replace(
        TEST, command=commands.Test, params=(*TEST.params[:3], flag("sight", "sight vue"), *TEST.params[3:])
    ),
    Verb(
        commands.Strain,
        "fatigue",
        (WHO, DIFFICULTY, key("cause", "cause cause", "word", "strain")),
        each=fatigue.strain,
    ),
    Verb(
        commands.Rest,
        "repos",
        (WHO, _SLEEP, key("idle", "idle inactivite", "duration"), _MEANWHILE),
        pursuits.call_rest,
        check=pursuits.check_rest,
        tasks={rest.LieDown: pursuits.lie_down, rest.ReviewNights: rest.review_nights},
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
    Verb(commands.Define, "definis", (arg("id", "word"), arg("text", "rest")), define, check=read_block),
    road=ROAD,
)
