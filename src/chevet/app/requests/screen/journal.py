"""The journal, for one character or for some words."""

from typing import Annotated

from msgspec import Meta, Struct

from chevet.app.request import Request, Visit
from chevet.app.requests.screen.story import PAGE_LINES, StoryLine, story_line
from chevet.views.journal import journal

MOST_LINES = 2000


class JournalPage(Struct, frozen=True):
    lines: list[StoryLine]  # oldest first
    has_older: bool


class ReadJournal(Request, tag="journal"):
    """It counts lines, since a number of commands would betray the secret ones to a player."""

    who: str | None = None
    search: str = ""
    last: Annotated[int, Meta(ge=1, le=MOST_LINES)] = PAGE_LINES

    for_seats = True

    def answer(self, visit: Visit) -> JournalPage:
        with visit.campaign.reading() as file:
            lines = journal(
                file, visit.words, visit.viewer, who=self.who, search=self.search, last=self.last + 1
            )
        page = [story_line(line, visit.words) for line in lines[-self.last :]]
        return JournalPage(page, len(lines) > self.last)
