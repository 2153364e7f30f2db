"""The story as the GM's screen reads it: a chapter a command, and a day's details only when asked for."""

from itertools import dropwhile

from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.open_campaign import OpenCampaign
from chevet.storage.file import Entry
from chevet.views.story import Line
from chevet.views.summary import summarise
from chevet.views.viewer import GM
from chevet.wording.words import Words

PAGE_LINES = 80
CHAPTER_LINES = 400


class StoryLine(Struct, frozen=True, omit_defaults=True):
    day: str
    hour: str
    brief: str
    text: str = ""  # with its sums, if it has any
    topic: str = ""
    tone: str = ""
    secret: bool = False
    details: int = 0


class Chapter(Struct, frozen=True):
    """`omitted` counts the first lines of a skip too long to show whole."""

    number: int
    lines: list[StoryLine]
    omitted: int


class ReadStory(Request, tag="story"):
    before: int

    def answer(self, visit: Visit) -> list[Chapter]:
        return chapters_before(visit.campaign, visit.words, self.before)


class ReadDetails(Request, tag="details"):
    chapter: int
    line: int

    def answer(self, visit: Visit) -> list[StoryLine]:
        return day_details(visit.campaign, visit.words, self.chapter, self.line)


def story_line(line: Line, words: Words) -> StoryLine:
    return StoryLine(
        words.day(line.time),
        words.hour(line.time),
        line.brief,
        line.text if line.text != line.brief else "",
        line.rule.partition(":")[2],
        line.tone,
        line.secret,
        int(line.part is not None),
    )


def chapter(entry: Entry, words: Words) -> Chapter:
    lines = summarise(entry.events, words, GM)
    shown = [story_line(line, words) for line in lines[-CHAPTER_LINES:]]
    return Chapter(entry.number, shown, len(lines) - len(shown))


def chapters_before(campaign: OpenCampaign, words: Words, before: int) -> list[Chapter]:
    """About a page of story, newest first."""
    page: list[Chapter] = []
    room = PAGE_LINES
    with campaign.reading() as file:
        for entry in dropwhile(lambda entry: entry.number >= before, file.entries(newest_first=True)):
            page.append(chapter(entry, words))
            room -= max(1, len(page[-1].lines))
            if room <= 0:
                break
    return page


def day_details(campaign: OpenCampaign, words: Words, number: int, index: int) -> list[StoryLine]:
    """The lines that a summary stands for; none if it has been undone meanwhile."""
    with campaign.reading() as file:
        entry = next((entry for entry in file.entries(newest_first=True) if entry.number == number), None)
    lines = summarise(entry.events, words, GM) if entry else []
    part = lines[index].part if 0 <= index < len(lines) else None
    details = summarise(entry.events, words, GM, part) if entry and part else []
    return [story_line(line, words) for line in details[-CHAPTER_LINES:]]
