"""The story as the GM's screen reads it: a chapter a command, and a row's details only when asked for."""

from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.core.model.events import Event
from chevet.language.writer import describe_command
from chevet.storage.file import CampaignFile
from chevet.views.sentences import sentence
from chevet.views.story import Line, Part
from chevet.views.summary import Counts, story
from chevet.views.viewer import GM
from chevet.wording.words import Words

PAGE_LINES = 80
CHAPTER_LINES = 400
HISTORY_STEPS = 20


class StoryLine(Struct, frozen=True):
    day: str
    hour: str
    brief: str
    text: str  # with its sums, if it has any
    topic: str
    tone: str
    secret: bool
    label: str
    part: Part | None


class Telling(Struct, frozen=True):
    """Only a summary has a title, counts and `summed` rows. `omitted` counts first lines left out."""

    title: str
    counts: Counts | None
    summed: list[StoryLine]
    lines: list[StoryLine]
    omitted: int


class Chapter(Struct, frozen=True):
    number: int
    told: Telling
    corrects: bool  # the chapter before it, which then tells nothing


class ReadStory(Request, tag="story"):
    """About a page of chapters, newest first."""

    before: int

    def answer(self, visit: Visit) -> list[Chapter]:
        page: list[Chapter] = []
        room = PAGE_LINES
        with visit.campaign.reading() as file:
            for number in range(min(self.before - 1, file.head), 0, -1):
                page.append(chapter(file, number, visit.words))
                room -= max(1, len(page[-1].told.lines) + len(page[-1].told.summed))
                if room <= 0:
                    break
        return page


class ReadDetails(Request, tag="details"):
    """What a row of a summary stands for; nothing if its command has been undone meanwhile."""

    chapter: int
    part: Part

    def answer(self, visit: Visit) -> Telling:
        with visit.campaign.reading() as file:
            is_played = 0 < self.chapter <= file.head
            events = file.events(self.chapter, days=(self.part.first, self.part.last)) if is_played else []
        return _told(events, visit.words, self.part)


class History(Struct, frozen=True):
    """The commands that `undo` and `redo` would move, nearest first: as sentences, and as lines."""

    done: list[str]
    undone: list[str]
    done_lines: list[str]
    undone_lines: list[str]
    revision: int


class ReadHistory(Request, tag="history"):
    def answer(self, visit: Visit) -> History:
        with visit.campaign.reading() as file:
            done = list(filter(None, (file.command(file.head - back) for back in range(HISTORY_STEPS))))
            undone = list(filter(None, (file.command(file.head + 1 + on) for on in range(HISTORY_STEPS))))
            return History(
                [sentence(command, visit.words) for command in done],
                [sentence(command, visit.words) for command in undone],
                [describe_command(file.game, command, visit.words.language) for command in done],
                [describe_command(file.game, command, visit.words.language) for command in undone],
                file.revision,
            )


def chapter(file: CampaignFile, number: int, words: Words) -> Chapter:
    told = file.summary(number, f"screen {words.language}", Telling, lambda events: _told(events, words))
    return Chapter(number, told, file.is_corrected(number - 1))


def _told(events: list[Event], words: Words, part: Part | None = None) -> Telling:
    told = story(events, words, GM, part)
    summed = [story_line(line, words) for line in (*told.days, *told.people)]
    lines = [story_line(line, words) for line in told.lines[-CHAPTER_LINES:]]
    return Telling(told.title, told.counts, summed, lines, len(told.lines) - len(lines))


def story_line(line: Line, words: Words) -> StoryLine:
    return StoryLine(
        words.day(line.time),
        words.hour(line.time, exact=line.exact),
        line.brief,
        line.text if line.text != line.brief else "",
        line.rule.partition(":")[2],
        line.tone,
        line.secret,
        line.label,
        line.part,
    )
