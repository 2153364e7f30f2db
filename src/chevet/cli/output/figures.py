"""What the queries answer: a prognosis, a danger table, what is coming."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from chevet.cli.output.charts import bar, sparkline
from chevet.cli.output.plans import show_census, show_coming
from chevet.cli.output.terminal import Span, Terminal, assemble
from chevet.core.model.commands import Census, Coming, Command, Danger, Odds
from chevet.core.model.state import Table
from chevet.effects.ruleset import Ruleset
from chevet.open_campaign import Done
from chevet.views.queries import Progress

Figures = dict[str, Any]
_CURVE_WIDTH = 30
_BAR_WIDTH = 10


@contextmanager
def progress_of(terminal: Terminal, command: Command | None) -> Iterator[Progress | None]:
    """A bar on standard error, for a prognosis that was asked to take longer than usual."""
    if not (isinstance(command, Odds) and command.effort > 1 and terminal.errors.is_terminal):
        yield None
        return
    from rich import progress

    with progress.Progress(console=terminal.errors, transient=True, redirect_stdout=False) as shown:
        task = shown.add_task(terminal.say("odds.working"), total=1)
        yield lambda share: shown.update(task, completed=share)


def show_figures(terminal: Terminal, done: Done, table: Table) -> None:
    if isinstance(done.command, Odds):
        _show_odds(terminal, list(done.result["each"].values()))
    elif isinstance(done.command, Danger):
        _show_danger(terminal, done.result, table)
    elif isinstance(done.command, Coming):
        moment, items = terminal.words.moment, done.result["coming"]
        show_coming(terminal, [(moment(i["time"]), i["who"], i["text"], i.get("number", 0)) for i in items])
    elif isinstance(done.command, Census):
        show_census(terminal, done.result)


def _show_odds(terminal: Terminal, prognoses: list[Figures]) -> None:
    for figures in prognoses:
        title = terminal.say("odds.title", who=figures["who"], seconds=figures["duration"])
        terminal.line((title, "bold"), margin="  ")
        _show_curves(terminal, figures)
        if figures["alternatives"]:
            terminal.line()
            _show_comparison(terminal, [figures, *figures["alternatives"]])
        terminal.line()
    for assumption in dict.fromkeys(text for figures in prognoses for text in figures["assumptions"]):
        terminal.line((assumption, "dim"), margin="  ")


def _chance(terminal: Terminal, figures: Figures, name: str) -> str:
    return ("" if figures["exact"] else "≈ ") + terminal.words.percent(figures[name])


def _show_curves(terminal: Terminal, figures: Figures) -> None:
    words, curves, duration = terminal.words, figures["curves"], figures["duration"]
    moments = [duration * column // (_CURVE_WIDTH - 1) for column in range(_CURVE_WIDTH)]
    points = [max(0, bisect_left(curves["time"], moment + 1) - 1) for moment in moments]

    def curve(name: str, top: float, style: str) -> Span:
        return sparkline([curves[name][point] for point in points], top), style

    rows: list[tuple[Span, ...]] = []
    for name, style in (("down", "red"), ("clear", "green")):
        value = _chance(terminal, figures, name)
        if not figures["exact"]:
            value += terminal.say(
                "odds.interval", low=figures["interval"][name][0], high=figures["interval"][name][1]
            )
        rows.append((terminal.say(f"odds.{name}"), curve(name, 1, style), (value, "bold")))
    for name, mean in figures["mean"].items():
        label = terminal.say("odds.mean", field=f"field.{name}")
        rows.append((label, curve(name, max(curves[name]), "cyan"), words.number(mean, 1)))
    rows.append(("", _axis(terminal.say("odds.now"), words.duration(duration)), ""))
    for name, spread in figures["distribution"].items():
        if len(spread) > 1:
            rows += _spread_rows(terminal, name, spread)
    terminal.columns(rows)
    median, nearly_all = (figures["full_health"][key] for key in ("median", "p90"))
    if median is None:
        terminal.line(terminal.say("odds.fit.unlikely", chance=figures["fit"]), margin="  ")
    elif nearly_all != 0:
        key = "odds.fit.median" if nearly_all is None else "odds.fit.both"
        terminal.line(terminal.say(key, median=median, p90=nearly_all), margin="  ")


def _axis(first: str, last: str) -> Span:
    return f"{first} {last:>{max(0, _CURVE_WIDTH - len(first) - 1)}}", "dim"


def _spread_rows(terminal: Terminal, name: str, spread: list[list[Any]]) -> list[tuple[Span, ...]]:
    """How likely each final value is, from the lowest to the highest."""
    low, high = spread[0][0], spread[-1][0]
    count = high - low + 1
    shares = [0.0] * _CURVE_WIDTH
    for value, share in spread:
        first, after = (_CURVE_WIDTH * (value - low + step) // count for step in (0, 1))
        for column in range(first, max(after, first + 1)):
            shares[column] += share
    likeliest, chance = max(spread, key=lambda pair: pair[1])
    return [
        (
            terminal.say("odds.spread", field=f"field.{name}"),
            (sparkline(shares, max(shares)), "blue"),
            terminal.say("odds.likeliest", value=likeliest, chance=chance),
        ),
        ("", _axis(str(low), str(high)), ""),
    ]


def _show_comparison(terminal: Terminal, cases: list[Figures]) -> None:
    means = [terminal.words.name(f"field.{name}") for name in cases[0]["mean"]]
    titles = (terminal.say("odds.down"), terminal.say("odds.clear"), *means, "")
    rows: list[list[Span]] = [[(title, "dim") for title in titles]]
    width = max(len(_chance(terminal, case, name)) for case in cases for name in ("down", "clear"))
    for case in cases:
        chances: list[Span] = [
            assemble(bar(case[name], _BAR_WIDTH, style), f" {_chance(terminal, case, name):>{width}}")
            for name, style in (("down", "red"), ("clear", "green"))
        ]
        means = [terminal.words.number(mean, 1) for mean in case["mean"].values()]
        rows.append([*chances, *means, case["label"]])
    terminal.columns(rows)


def _show_danger(terminal: Terminal, danger: Figures, table: Table) -> None:
    words = terminal.words
    assert isinstance(words.game, Ruleset)
    entry = words.game.catalogue(table).get(danger["id"])
    cause = entry.value.label if entry else danger["id"]
    terminal.line(
        (terminal.say("danger.title", cause=cause, seconds=danger["duration"]), "bold"), margin="  "
    )
    titles = [words.name(f"field.{danger['stat']}"), *(f"{pv} PV" for pv in danger["pv"])]
    rows: list[list[Span]] = [[(title, "dim") for title in titles]]
    for score, chances in zip(danger["scores"], danger["down"], strict=True):
        cells = [
            (
                words.percent(chance),
                "red" if chance >= 0.5 else "yellow" if chance >= 0.1 else "",
            )
            for chance in chances
        ]
        rows.append([words.number(score), *cells])
    terminal.columns(rows, right=True)
    if not danger["exact"]:
        terminal.line((terminal.say("danger.sampled"), "dim"), margin="  ")
