"""What a command is certain to do: all that comes before its first die, which stays unrolled."""

from collections.abc import Callable

from msgspec import Struct

from chevet.app.request import Explained, Request, Visit
from chevet.app.requests.play import Order
from chevet.core.model.events import Event
from chevet.core.model.state import Roll
from chevet.core.play.chance import TableDice
from chevet.core.play.dispatch import handle
from chevet.core.play.run import Run, Task
from chevet.core.refusal import Refusal
from chevet.effects.verbs import blows
from chevet.open_campaign import OpenCampaign
from chevet.views.board import Question, question
from chevet.views.forms import Option, is_previewed
from chevet.views.moment import as_its_form
from chevet.views.story import tell
from chevet.views.viewer import GM

MOST_LINES = 8


class Preview(Struct, frozen=True):
    lines: list[str] = []
    more: int = 0
    roll: Question | None = None
    problem: Explained | None = None


class _FirstDie(Exception):
    def __init__(self, roll: Roll, events: list[Event]) -> None:
        self.roll, self.events = roll, events


class _DicelessRun(Run):
    def draw(self, roll: Roll, grader: Callable[[int], object] | None = None) -> int | str:
        # A copy, because the step that this interrupts takes its events back.
        raise _FirstDie(roll, list(self.events))


class ReadPreview(Request, tag="preview"):
    """A refusal is an answer here: the form is only half filled."""

    command: Order
    as_form: bool = False

    def answer(self, visit: Visit) -> Preview:
        words = visit.words
        try:
            events, roll = _until_first_die(visit.campaign, self.command, as_form=self.as_form)
        except Refusal as refusal:
            return Preview(problem=Explained(refusal.code, words.explain(refusal)))
        lines = [line.text for line in tell(events, words, GM)]
        asked = question(roll, words, GM) if roll is not None else None
        return Preview(lines[:MOST_LINES], len(lines[MOST_LINES:]), asked)


class ReadVenoms(Request, tag="venoms"):
    """What goes into the wounds that he deals."""

    who: str

    def answer(self, visit: Visit) -> list[Option]:
        game, world = visit.campaign.game, visit.campaign.world()
        return [
            Option(entry.value.id, visit.words.name(entry.value.label))
            for character in world.characters
            if character.name == self.who
            for entry in blows.carried(game, world.table, character)
        ]


def _until_first_die(
    campaign: OpenCampaign, order: Order, *, as_form: bool
) -> tuple[list[Event], Roll | None]:
    command = campaign.read(order)
    if command is None:
        return [], None
    verb = campaign.game.verb_of[type(command)]
    is_long = not is_previewed(campaign.game, verb) or (verb.runs_clock and verb.runs_clock(command))
    if is_long and isinstance(order, str):  # the command bar asks at each key
        return [], None
    if as_form:
        command = as_its_form(campaign.game, campaign.world(), command)
    if not (verb.whole or verb.each):
        raise Refusal("not-here", verb=verb.name)
    run = _DicelessRun(campaign.game, campaign.world(), TableDice(), [Task(command)])
    try:
        while run.tasks:
            run.step(handle)
    except _FirstDie as stop:
        return stop.events, stop.roll
    return run.events, None
