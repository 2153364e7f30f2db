"""What the GM has made ready, and the steps of a scene that he is rehearsing."""

from msgspec import Struct
from msgspec.structs import replace

from chevet.app.library.rehearsal import play_step
from chevet.app.request import Request, Visit
from chevet.app.requests.play import Order
from chevet.core.model.commands import Batch, Combat, Command, Team
from chevet.core.model.syntax import WHO
from chevet.core.model.who import HIM, PARTY, match_name, split_names
from chevet.core.play import kept
from chevet.core.play.chance import TableDice
from chevet.core.play.run import Run
from chevet.core.verbs import vetting
from chevet.open_campaign import OpenCampaign
from chevet.views.plans import Preparation, preparation, steps
from chevet.views.sentences import Step


class ReadPreparation(Request, tag="preparation"):
    def answer(self, visit: Visit) -> Preparation:
        return preparation(visit.campaign.game, visit.campaign.world().table, visit.words)


class ReadSteps(Request, tag="steps"):
    """A command as a scene would keep it, or the refusal of one that no scene may hold."""

    command: Order

    def answer(self, visit: Visit) -> list[Step]:
        return steps(kept.store(_fit_for_a_scene(visit.campaign, self.command)), visit.words)


class Rehearsed(Struct, frozen=True):
    steps: list[Step]
    stand_ins: list[str]


class RehearseCommand(Request, tag="rehearse"):
    """The steps that a command adds to a rehearsal, or the refusal that it would meet in play.

    The first heroes whom a scene names stand in for whoever will set it off.
    """

    command: Order
    stand_ins: tuple[str, ...] = ()

    def answer(self, visit: Visit) -> Rehearsed:
        scratch, stand_ins, commands = visit.campaign.scratch(), list(self.stand_ins), []
        for command in _fit_for_a_scene(scratch, self.command):
            command, stand_ins = _aimed(scratch, command, stand_ins)
            play_step(scratch, command, stand_ins)
            commands.append(command)
        return Rehearsed(steps(kept.store(commands), scratch.words(visit.words.language)), stand_ins)


def _fit_for_a_scene(campaign: OpenCampaign, order: Order) -> tuple[Command, ...]:
    command = campaign.read(order)
    commands = command.commands if isinstance(command, Batch) else (command,) if command else ()
    run = Run(campaign.game, campaign.world(), TableDice(), [])
    vetting.check_place(run, commands, "scene")
    vetting.vet(run, commands, with_at=True)
    return commands


def _aimed(scratch: OpenCampaign, command: Command, stand_ins: list[str]) -> tuple[Command, list[str]]:
    if WHO not in scratch.game.verb_of[type(command)].params or isinstance(command, Team | Combat):
        return command, stand_ins
    heroes = [c.name for c in scratch.world().characters if not (c.npc or c.dead or c.offstage)]
    named = {match_name(word, heroes) for word in split_names(getattr(command, WHO.field))}
    if not named or None in named:
        return command, stand_ins
    if len(named) == len(heroes) > 1:
        return replace(command, **{WHO.field: (PARTY,)}), stand_ins
    stand_ins = stand_ins or [hero for hero in heroes if hero in named]
    return replace(command, **{WHO.field: (HIM,)}) if named <= set(stand_ins) else command, stand_ins
