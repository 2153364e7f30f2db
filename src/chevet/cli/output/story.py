"""The story, under headings for the days and with the hour in the margin."""

from collections.abc import Iterable

from chevet.cli.output.figures import show_figures
from chevet.cli.output.plans import show_stop, show_supplies
from chevet.cli.output.terminal import Terminal
from chevet.core.model.commands import Command, Redo, Undo
from chevet.core.model.events import Event
from chevet.core.model.state import World
from chevet.core.notation import clock
from chevet.effects.ruleset import Ruleset
from chevet.language.writer import describe_command
from chevet.open_campaign import Done
from chevet.storage.file import Entry
from chevet.views.plans import plans
from chevet.views.queries import Query
from chevet.views.sentences import sentence
from chevet.views.stops import stopped
from chevet.views.story import Line, Part, see, write_lines
from chevet.views.summary import Counts, Story, story, within
from chevet.views.viewer import GM, Viewer

_STYLES = {"good": "green", "bad": "red", "note": "yellow", "": ""}


class Narrator:
    def __init__(
        self, terminal: Terminal, viewer: Viewer, *, detail: bool = False, now: int | None = None
    ) -> None:
        """A reader who knows that it is `now` needs no heading for today."""
        self.terminal, self.viewer, self.detail = terminal, viewer, detail
        self.has_summed_up = False
        self._heading = None if now is None else terminal.words.day(now)
        self._time: int | None = None

    def echo(self, line: str) -> None:
        self.terminal.line((" ".join(line.split()), "cyan"), margin=("> ", "cyan"))

    def write(self, command: Command) -> str:
        words = self.terminal.words
        assert words.game
        return describe_command(words.game, command, words.language)

    def tell(self, events: Iterable[Event]) -> None:
        self._show_story(self._story(events, None))

    def tell_part(self, entry: Entry, part: Part) -> bool:
        """Whether there was anything to tell."""
        told = self._story(entry.events, part)
        if not (told.title or told.lines):
            return False
        if self.viewer is GM:
            self.echo(self.write(entry.command))
        self._show_story(told)
        return True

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
            steps = done.command.steps if isinstance(done.command, Undo | Redo) else 1
            told = self.terminal.say(
                f"{key}.several" if steps > 1 else key,
                line=sentence(done.moved, self.terminal.words),
                count=steps,
            )
            self.terminal.line(told, margin="  ")
        if not isinstance(done.command, Query):
            self._arrive(began, world.now)
        game = self.terminal.words.game
        if world.now - began >= clock.DAY and not done.moved and isinstance(game, Ruleset):
            show_supplies(self.terminal, plans(game, world, self.terminal.words))
        if (
            world.now > began
            and isinstance(game, Ruleset)
            and (stop := stopped(game, world, self.terminal.words))
        ):
            show_stop(self.terminal, stop, with_causes=False)
        show_figures(self.terminal, done, world)

    def mention_detail(self, key: str = "summed-up") -> None:
        if self.has_summed_up:
            self.terminal.line((self.terminal.say(key), "dim"))

    def _arrive(self, began: int, now: int) -> None:
        """Give the time, if it has moved and no line has given it."""
        if self.viewer is GM and now not in (began, self._time):
            moment = self.terminal.words.moment(now, exact=abs(now - began) < clock.MINUTE)
            self.terminal.line(f"→ {moment}", margin="  ")
            self._heading, self._time = self.terminal.words.day(now), now

    def _story(self, events: Iterable[Event], part: Part | None) -> Story:
        words = self.terminal.words
        if not self.detail:
            return story(events, words, self.viewer, part)
        seen = see(events, words, self.viewer)
        return Story("", None, [], [], write_lines(within(seen, part) if part else seen, words, self.viewer))

    def _show_story(self, told: Story) -> None:
        if told.title:
            if told.title != self._heading:
                self.terminal.line((told.title, "bold"), margin="  ")
            self._heading, self._time = told.title, None
        self.has_summed_up |= bool(told.days or told.people)
        if told.counts:
            self._show_counts(told.counts)
        self.terminal.columns(
            [((row.label, "dim"), (row.text, _STYLES[row.tone])) for row in told.days]
            + [((row.label, "bold"), (row.text, _STYLES[row.tone])) for row in told.people]
        )
        self.show_lines(told.lines)

    def show_lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self._show(line)

    def _show_counts(self, counts: Counts) -> None:
        """A table that is too wide for the screen goes on below."""
        rows = [(counts.heading, counts.days, "dim"), *((row.label, row.values, "") for row in counts.rows)]
        margin = max(len(label) for label, _, _ in rows) + 1
        width = max(len(str(value)) for _, values, _ in rows for value in values) + 1
        most = max(1, (self.terminal.out.width - margin - 2) // width)
        for start in range(0, len(counts.days), most):
            for label, values, style in rows:
                cells = "".join(f"{value or '·':>{width}}" for value in values[start : start + most])
                self.terminal.line(margin=(f"  {label:<{margin}}{cells}", style))

    def _show(self, line: Line) -> None:
        words, day = self.terminal.words, self.terminal.words.day(line.time)
        if day != self._heading:
            self.terminal.line((day, "bold"), margin="  ")
        hour = words.hour(line.time, exact=line.exact)
        hour = " " * len(hour) if line.time == self._time else hour
        self.terminal.line((line.text, _STYLES[line.tone]), margin=(f"  {hour}  ", "dim"))
        self._heading, self._time = day, line.time
