"""The story, under headings for the days and with the hour in the margin."""

from collections.abc import Iterable

from chevet.cli.output.figures import show_figures
from chevet.cli.output.terminal import Terminal
from chevet.core.model.commands import Command, Undo
from chevet.core.model.events import Event
from chevet.core.model.state import World
from chevet.core.notation import clock
from chevet.language.writer import describe_command
from chevet.open_campaign import Done, OpenCampaign
from chevet.storage.file import Entry
from chevet.views.queries import Query
from chevet.views.story import Line, summarise, tell
from chevet.views.viewer import GM, Viewer, find_viewer

_STYLES = {"good": "green", "bad": "red", "note": "yellow", "": ""}


class Narrator:
    def __init__(
        self, terminal: Terminal, viewer: Viewer, *, detail: bool = False, now: int | None = None
    ) -> None:
        """A reader who knows that it is `now` needs no heading for today."""
        self.terminal, self.viewer, self.detail = terminal, viewer, detail
        self.has_summed_up = False
        self._day = None if now is None else clock.day_of(now)
        self._time: int | None = None

    def echo(self, line: str) -> None:
        self.terminal.line((" ".join(line.split()), "cyan"), margin=("> ", "cyan"))

    def write(self, command: Command) -> str:
        words = self.terminal.words
        assert words.game
        return describe_command(words.game, command, words.language)

    def tell(self, events: Iterable[Event]) -> None:
        for line in (tell if self.detail else summarise)(events, self.terminal.words, self.viewer):
            self._show(line)

    def tell_entries(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if self.viewer is GM:
                self.echo(self.write(entry.command))
            self.tell(entry.events)
            self._arrive(entry.began, entry.ended)

    def report(self, done: Done, began: int, world: World) -> None:
        """All that an order gave, for the GM."""
        self.tell(done.events)
        if done.moved:
            key = "undone" if isinstance(done.command, Undo) else "redone"
            self.terminal.line(self.terminal.say(key, line=self.write(done.moved)), margin="  ")
        if not isinstance(done.command, Query):
            self._arrive(began, world.now)
        show_figures(self.terminal, done, world.table)

    def mention_detail(self, key: str = "summed-up") -> None:
        if self.has_summed_up:
            self.terminal.line((self.terminal.say(key), "dim"))

    def _arrive(self, began: int, now: int) -> None:
        """Give the time, if it has moved and no line has given it."""
        if self.viewer is GM and now not in (began, self._time):
            self.terminal.line(f"→ {self.terminal.words.moment(now)}", margin="  ")
            self._day, self._time = clock.day_of(now), now

    def _show(self, line: Line) -> None:
        words, day = self.terminal.words, clock.day_of(line.time)
        if day != self._day:
            self.terminal.line((words.day(line.time), "bold"), margin="  ")
        hour = "•" if line.details else "" if line.time == self._time else words.hour(line.time)
        self.terminal.line((line.text, _STYLES[line.tone]), margin=(f"  {hour:>5}  ", "dim"))
        self._day, self._time = day, None if line.details else line.time
        self.has_summed_up |= bool(line.details)


def show_log(terminal: Terminal, campaign: OpenCampaign, name: str | None, *, detail: bool) -> None:
    # Read first, so that a pager that waits never keeps the file locked.
    with campaign.reading() as file:
        viewer, entries = find_viewer(file.world, name), list(file.entries())
    narrator = Narrator(terminal, viewer, detail=detail)
    narrator.tell_entries(entries)
    narrator.mention_detail()
    if viewer is GM and not entries:
        terminal.line(terminal.say("log.empty"))
