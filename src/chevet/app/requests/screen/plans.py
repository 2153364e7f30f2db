"""The journeys and stocks as a form's command would leave them."""

from msgspec import Struct

from chevet.app.request import Explained, Request, Visit
from chevet.app.requests.play import Order
from chevet.core.refusal import Refusal
from chevet.views.plans import Plans, plans


class PlansAfter(Struct, frozen=True):
    plans: Plans | None = None
    problem: Explained | None = None


class RehearsePlans(Request, tag="plans-after"):
    """A refusal is an answer here: the form is only half filled."""

    command: Order

    def answer(self, visit: Visit) -> PlansAfter:
        campaign, words = visit.campaign, visit.words
        try:
            command, world = campaign.read(self.command), campaign.world()
            after = campaign.rehearse(world, command).world if command else world
        except Refusal as refusal:
            return PlansAfter(problem=Explained(refusal.code, words.explain(refusal)))
        return PlansAfter(plans(campaign.game, after, words))
