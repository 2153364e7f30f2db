"""What the queries answer: a prognosis, a danger table, what is coming."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from chevet.cli.output.plans import show_census, show_coming
from chevet.cli.output.prognosis import show_prognosis
from chevet.cli.output.terminal import Span, Terminal
from chevet.core.job import Progress
from chevet.core.model.commands import Aim, Census, Coming, Command, Danger, Odds
from chevet.core.model.state import Table, World
from chevet.core.notation.clock import MINUTE
from chevet.effects.ruleset import Ruleset
from chevet.open_campaign import Done

Figures = dict[str, Any]


@contextmanager
def progress_of(terminal: Terminal, command: Command | None) -> Iterator[Progress | None]:
    """A bar on standard error while a prognosis is worked out. Ctrl-C cancels it."""
    if not (isinstance(command, Odds | Danger | Aim) and terminal.errors.is_terminal):
        yield None
        return
    from rich import progress

    with progress.Progress(console=terminal.errors, transient=True, redirect_stdout=False) as shown:
        task = shown.add_task(terminal.say("odds.working"), total=1)
        yield lambda share: shown.update(task, completed=share)


def show_figures(terminal: Terminal, done: Done, world: World) -> None:
    if isinstance(done.command, Odds):
        show_prognosis(terminal, done.result)
    elif isinstance(done.command, Danger):
        _show_danger(terminal, done.result, world.table)
    elif isinstance(done.command, Aim):
        terminal.line((done.result["headline"], "bold"), margin="  ")
        _show_notes(terminal, done.result)
    elif isinstance(done.command, Coming):
        rows = [
            (when, item["who"], item["text"], item.get("number", 0))
            for item in done.result["coming"]
            for when in [terminal.words.moment(item["time"], exact=item["time"] - world.now < MINUTE)]
        ]
        show_coming(terminal, rows)
    elif isinstance(done.command, Census):
        show_census(terminal, done.result)


def _show_danger(terminal: Terminal, danger: Figures, table: Table) -> None:
    words = terminal.words
    assert isinstance(words.game, Ruleset)
    entry = words.game.catalogue(table).get(danger["id"])
    cause = entry.value.label if entry else danger["id"]
    terminal.line(
        (terminal.say("danger.title", cause=cause, seconds=danger["duration"]), "bold"), margin="  "
    )
    _show_chances(terminal, danger, danger["down"])
    if danger["caught"] != danger["down"]:
        terminal.line((terminal.say("danger.caught"), "bold"), margin="  ")
        _show_chances(terminal, danger, danger["caught"])
    _show_notes(terminal, danger)


def _show_chances(terminal: Terminal, danger: Figures, chances: list[list[float]]) -> None:
    words = terminal.words
    titles = [words.name(f"field.{danger['stat']}"), *(f"{pv} PV" for pv in danger["pv"])]
    rows: list[list[Span]] = [[(title, "dim") for title in titles]]
    for score, row in zip(danger["scores"], chances, strict=True):
        cells = [
            (words.percent(chance), "red" if chance >= 0.5 else "yellow" if chance >= 0.1 else "")
            for chance in row
        ]
        rows.append([words.number(score), *cells])
    terminal.columns(rows, right=True)


def _show_notes(terminal: Terminal, result: Figures) -> None:
    for note in [*result["assumptions"], *[terminal.say("danger.sampled")] * (not result["exact"])]:
        terminal.line((note, "dim"), margin="  ")
