"""How the verbs that every game has are spelt, and what plays each."""

from chevet.core import limits
from chevet.core.model import commands
from chevet.core.model.syntax import FOR, WHO, Verb, arg, flag, key
from chevet.core.notation.numbers import parse_number
from chevet.core.play import agenda, combat, dispatch, timeline, turns
from chevet.core.verbs import preparation, rolling, roster, scheduling, sheets, table, teams

_FIELDS = arg("fields", "pairs", "field")
_NAME = arg("name", "word")
_WHEN = arg("when", "when")
_STEPS = arg("steps", "integer", low=1)
_SCHEDULED = arg("commands", "commands", "agenda")


def _always(command: commands.Command) -> bool:
    return True


_CHARACTERS = (
    Verb(
        commands.Add,
        "ajoute",
        (
            arg("who", "names", "model"),
            _FIELDS,
            flag("npc", "npc pnj"),
            key("count", "count nombre", "integer", low=1, high=limits.CHARACTERS),
            key("source", "from d-apres dapres", "name", "original"),
            flag("offstage", "offstage coulisses"),
        ),
        roster.add,
        check=roster.read_fields,
    ),
    Verb(
        commands.Set,
        "fixe",
        (WHO, _FIELDS),
        each=sheets.set_fields,
        check=sheets.read_changes,
        reaches_the_dead=True,
    ),
    Verb(commands.Dismiss, "renvoie", (WHO,), roster.dismiss, tasks={roster.Erase: roster.erase}),
    Verb(
        commands.Heal, "soigne", (WHO, arg("amount", "amount")), each=sheets.heal, check=sheets.read_healing
    ),
    Verb(
        commands.Spend,
        "depense",
        (WHO, arg("amount", "amount"), arg("gauge", "word", "spent", is_closed=False)),
        each=sheets.spend,
        check=sheets.read_cost,
        fits=sheets.can_spend,
    ),
    Verb(commands.Team, "equipe", (arg("name", "word", "team", is_closed=False), WHO), teams.team),
)
_DICE = (
    Verb(
        commands.Dice,
        "des",
        (arg("values", "integers", low=0, high=limits.DICE * limits.FACES), flag("clear", "clear vide")),
        table.queue_dice,
        kept_in=("scene",),
    ),
    Verb(commands.Answer, "reponds", (arg("value", "word", "answer"),)),
    Verb(
        commands.Correct,
        "corrige",
        (arg("value", "word"), key("die", "die de", "integer", low=1, high=limits.AMOUNT)),
    ),
    Verb(
        commands.RollDice,
        "lance",
        (arg("dice", "amount"), arg("text", "sentence"), arg("rows", "rows")),
        rolling.roll,
        check=rolling.read_dice,
    ),
)
_TIME = (
    Verb(
        commands.Advance,
        "avance",
        (
            arg("duration", "when"),
            flag("until", "until jusqua jusqu'a"),
            flag("through", "through sans-arret"),
        ),
        timeline.advance,
        tasks={timeline.RunClock: timeline.run_clock},
        kept_in=(),
        runs_clock=_always,
    ),
    Verb(commands.Resume, "reprends", (), timeline.resume, kept_in=(), runs_clock=_always),
    Verb(
        commands.Combat,
        "combat",
        (
            arg("action", "word", "combat-action", is_closed=False),
            WHO,
            key("after", "after apres", "name"),
            flag("initiative", "initiative"),
        ),
        combat.combat,
        check=combat.read_action,
        kept_in=("scene",),
    ),
    Verb(
        commands.Next,
        "suivant",
        (flag("round", "round round"),),
        turns.next_turn,
        tasks={
            turns.TurnStep: turns.turn_step,
            turns.EndTurn: turns.end_turn,
            turns.PassTurn: turns.pass_turn,
        },
        kept_in=(),
        runs_clock=_always,
    ),
)
_AGENDA = (
    Verb(
        commands.Remind,
        "rappelle",
        (_WHEN, arg("text", "sentence"), key("every", "every chaque", "duration")),
        scheduling.remind,
        check=scheduling.check_reminder,
        kept_in=("scene",),
    ),
    Verb(
        commands.Later,
        "plus-tard",
        (_WHEN, _SCHEDULED),
        scheduling.later,
        tasks={
            agenda.PlayEntry: agenda.play_entry,
            agenda.Rouse: agenda.rouse,
            agenda.CatchUp: agenda.catch_up,
        },
        kept_in=("scene",),
    ),
    Verb(
        commands.Every,
        "chaque",
        (_WHEN, FOR, _SCHEDULED),
        scheduling.every,
        check=scheduling.read_period,
        kept_in=("scene",),
    ),
    Verb(
        commands.Cancel,
        "decommande",
        (arg("number", "integer", low=1, high=limits.AMOUNT),),
        scheduling.cancel,
        kept_in=("scene",),
    ),
)
_PREPARATION = (
    Verb(commands.Model, "modele", (_NAME, _FIELDS), preparation.model, check=preparation.read_model),
    Verb(commands.Enter, "entre", (WHO,), preparation.enter),
    Verb(
        commands.Prepare,
        "prepare",
        (_NAME, arg("commands", "commands", "scene")),
        preparation.prepare,
        kept_in=(),
    ),
    Verb(
        commands.Play,
        "joue",
        (arg("name", "word", "scene", is_closed=False), WHO),
        preparation.play,
        tasks={dispatch.Cue: dispatch.cue, dispatch.Attempt: dispatch.attempt},
        kept_in=("agenda",),
    ),
    Verb(
        commands.Note,
        "note",
        (
            arg("text", "sentence"),
            key("about", "about sur", "who"),
            flag("public", "public public publique"),
            key("erase", "erase efface", "yes"),
        ),
        table.note,
        check=table.check_note,
        on_model=preparation.note_on_model,
    ),
)
_CAMPAIGN = (
    Verb(
        commands.Rule,
        "regle",
        (arg("values", "pairs", "house-rule"),),
        table.set_rules,
        check=table.read_rules,
    ),
    Verb(commands.Evening, "seance", (), table.evening),
    Verb(commands.Undo, "annule", (_STEPS,)),
    Verb(commands.Redo, "retablis", (_STEPS,)),
    Verb(commands.Batch, whole=table.run_batch, kept_in=()),
)
_QUERIES = (
    Verb(
        commands.Odds,
        "pronostic",
        (
            WHO,
            arg("duration", "duration"),
            key("what_if", "if si", "text"),
            key("plans", "or ou", "texts"),
            flag("act", "act agit"),
            flag("compare", "compare"),
            key("effort", "effort", "integer", low=1, high=100),
        ),
    ),
    Verb(commands.Danger, "danger", (arg("id", "word", "peril"), FOR)),
    Verb(
        commands.Aim,
        "vise",
        (
            arg("id", "word", "peril"),
            key("down", "down chute", "number", low=0, high=100, read=lambda text: parse_number(text, "%")),
            FOR,
            key("score", "score", "integer"),
            key("pv", "pv", "integer", low=1, high=limits.PV),
        ),
    ),
    Verb(commands.Coming, "a-venir", (WHO,)),
    Verb(commands.Census, "bilan", (WHO,)),
)

COMMON_VERBS = (*_CHARACTERS, *_DICE, *_TIME, *_AGENDA, *_PREPARATION, *_CAMPAIGN, *_QUERIES)
