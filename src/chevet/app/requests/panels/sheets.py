"""A character's whole sheet, on the screen or on paper."""

from chevet.app.request import Download, Request, Visit
from chevet.core.model.who import find_name
from chevet.core.notation.text import slug
from chevet.exchange.printed_sheets import sheets_html
from chevet.views.sheets import WholeSheet, whole_sheet
from chevet.views.viewer import GM


class ReadWholeSheet(Request, tag="whole-sheet"):
    who: str

    def answer(self, visit: Visit) -> WholeSheet:
        world = visit.campaign.world()
        name = find_name(self.who, dict.fromkeys(one.name for one in world.characters))
        return whole_sheet(visit.campaign.game, world, visit.words, GM, name)


class PrintSheets(Request, tag="print-sheets"):
    """With no `who`, every living hero's."""

    who: tuple[str, ...] = ()
    secrets: bool = False

    is_never_rehearsed = True

    def answer(self, visit: Visit) -> Download:
        campaign, words = visit.campaign, visit.words
        page = sheets_html(campaign.game, campaign.world(), words, secrets=self.secrets, who=self.who)
        name = words.say(f"panels.file.sheets{'-secrets' * self.secrets}", campaign=slug(visit.room.name))
        return Download(name, "text/html", page.encode())
