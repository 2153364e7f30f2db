"""A prognosis: its headline, its curves or its members, and its plans side by side."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from chevet.cli.output.charts import bar, sparkline
from chevet.cli.output.terminal import Span, Terminal, assemble
from chevet.views.prognosis.columns import OF_A_GROUP, columns_for, count_text, counts_for, telling_point

Figures = dict[str, Any]
_CURVE_WIDTH = 30
_BAR_WIDTH = 8
_MOST_DAYS = 7
_STYLES = {"down": "red", "dead": "magenta", "ever_out": "yellow", "clear": "green", "fit": "green"}


def show_prognosis(terminal: Terminal, result: Figures) -> None:
    words, plans, group = terminal.words, [result, *result["alternatives"]], result.get("group")
    everyone = [one["curves"] for plan in plans for one in plan["each"].values()]
    columns = columns_for(everyone, is_group=bool(group))
    terminal.line(((group or result)["headline"], "bold"), margin="  ")
    if is_crowd := bool(group and group["counts"]):
        _show_crowd(terminal, plans)
    elif group:
        _show_table(terminal, columns, [(one["who"], one) for one in result["each"].values()])
    else:
        _show_curves(terminal, columns, result)
    if not is_crowd:
        terminal.line((group or result)["recovery"], margin="  ")
    if len(plans) > 1 and not is_crowd:
        terminal.line()
        _show_table(terminal, columns, [(plan["label"], plan) for plan in plans], of_groups=bool(group))
    terminal.line()
    notes = [words.say("odds.left-out", labels=result["left_out"])] if result["left_out"] else []
    notes += [words.say("odds.assume.out")] * ("ever_out" in columns and not is_crowd)
    shared = [text for plan in plans[1:] if not plan["exact"] for text in plan["assumptions"][-1:]]
    for note in dict.fromkeys([*notes, *result["assumptions"], *shared]):
        terminal.line((note, "dim"), margin="  ")


def _show_crowd(terminal: Terminal, plans: list[Figures]) -> None:
    """The first plan's counts as time goes by, then each plan's at the end."""
    words, times, crowds = (
        terminal.words,
        plans[0]["curves"]["time"],
        [plan["group"]["counts"] for plan in plans],
    )
    names = counts_for([{name: band["mean"] for name, band in counts.items()} for counts in crowds])

    def cell(band: Figures, point: int) -> Span:
        return count_text(band["mean"][point], band["low"][point], band["high"][point], words)

    def cells(counts: Figures, point: int) -> list[Span]:
        return [cell(counts[name], point) for name in names]

    titles: list[Span] = [(words.say(f"odds.count.{name}"), "dim") for name in names]
    shown = range(len(times) - 1, 0, -math.ceil(len(times) / (_MOST_DAYS + 1)))[::-1]
    rows = [[words.duration(times[point]), *cells(crowds[0], point)] for point in shown]
    terminal.columns([["", *titles], [terminal.say("odds.now"), *cells(crowds[0], 0)], *rows])
    if len(plans) > 1:
        terminal.line()
        titles = [(words.say(f"odds.total.{name}"), "dim") for name in names]
        ends = [
            [
                *(cell(counts[name], telling_point(name, counts[name]["mean"])) for name in names),
                plan["label"],
            ]
            for counts, plan in zip(crowds, plans, strict=True)
        ]
        terminal.columns([[*titles, ""], *ends])


def _chance(terminal: Terminal, chance: float, exact: bool) -> str:
    return ("" if exact else "≈ ") + terminal.words.percent(chance)


def _show_table(
    terminal: Terminal, columns: list[str], lines: Sequence[tuple[str, Figures]], *, of_groups: bool = False
) -> None:
    words, means = terminal.words, () if of_groups else lines[0][1]["mean"]
    titles = [words.say(f"odds.{'group-' if of_groups else ''}column.{column}") for column in columns]
    titles += [words.name(f"field.{name}") for name in means]
    rows: list[list[Span]] = [[(title, "dim") for title in (*titles, "")]]
    for label, figures in lines:
        cells: list[Span] = []
        for column in columns:
            chance = figures["group"][OF_A_GROUP[column]] if of_groups else figures[column]
            text = _chance(terminal, chance, figures["exact"])
            cells.append(assemble(bar(chance, _BAR_WIDTH, _STYLES[column]), f" {text}"))
        rows.append([*cells, *(words.number(figures["mean"][name], 1) for name in means), label])
    terminal.columns(rows)


def _show_curves(terminal: Terminal, columns: list[str], figures: Figures) -> None:
    words, curves, duration = terminal.words, figures["curves"], figures["duration"]
    moments = [duration * column // (_CURVE_WIDTH - 1) for column in range(_CURVE_WIDTH)]
    points = [bisect_right(curves["time"], moment) - 1 for moment in moments]

    def curve(name: str, top: float, style: str) -> Span:
        return sparkline([curves[name][point] for point in points], top), style

    rows: list[tuple[Span, ...]] = []
    for name in columns:
        value = _chance(terminal, figures[name], figures["exact"])
        if not figures["exact"]:
            low, high = figures["interval"][name]
            value += terminal.say("odds.interval", low=low, high=high)
        rows.append((words.say(f"odds.column.{name}"), curve(name, 1, _STYLES[name]), (value, "bold")))
    for name, mean in figures["mean"].items():
        label = terminal.say("odds.mean", field=f"field.{name}")
        rows.append((label, curve(name, max(curves[name]), "cyan"), words.number(mean, 1)))
    rows.append(("", _axis(terminal.say("odds.now"), words.duration(duration)), ""))
    for name, spread in figures["distribution"].items():
        if len(spread) > 1:
            rows += _spread_rows(terminal, name, spread)
    terminal.columns(rows)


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
