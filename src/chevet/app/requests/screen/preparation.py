"""What the GM has made ready, and the steps of a scene that he is rehearsing."""

from chevet.app.request import Request, Visit
from chevet.app.requests.play import Order
from chevet.core.model.commands import Batch
from chevet.core.play import kept
from chevet.core.play.chance import TableDice
from chevet.core.play.run import Run
from chevet.core.verbs import vetting
from chevet.views.plans import Preparation, preparation, steps
from chevet.views.sentences import Step


class ReadPreparation(Request, tag="preparation"):
    def answer(self, visit: Visit) -> Preparation:
        return preparation(visit.campaign.game, visit.campaign.world().table, visit.words)


class ReadSteps(Request, tag="steps"):
    """A command as a scene would keep it, or the refusal of one that no scene may hold."""

    command: Order

    def answer(self, visit: Visit) -> list[Step]:
        campaign = visit.campaign
        command = campaign.read(self.command)
        commands = command.commands if isinstance(command, Batch) else (command,) if command else ()
        run = Run(campaign.game, campaign.world(), TableDice(), [])
        vetting.check_place(run, commands, "scene")
        vetting.vet(run, commands, with_at=True)
        return steps(kept.store(commands), visit.words)
