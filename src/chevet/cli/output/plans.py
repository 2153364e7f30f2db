"""What is coming, and what the GM has set up: teams, stocks, journeys, models and scenes."""

from collections.abc import Iterable, Mapping

from chevet.cli.output.terminal import Span, Terminal
from chevet.core.notation.text import fold
from chevet.core.play.kept import load_command
from chevet.language.tokens import quote
from chevet.language.writer import describe_command, field_key
from chevet.views.plans import Plans, Preparation, TeamRow
from chevet.views.stops import Choice, Stopped

_COUNTED = ("wounded", "sick", "fallen", "dead")


def show_coming(
    terminal: Terminal, items: Iterable[tuple[str, str, str, int]], most: int | None = None
) -> None:
    """Each item is when, to whom, what, and its number on the agenda. Like things share a row."""
    words, groups = terminal.words, dict[tuple[str, str, int], dict[str, None]]()
    for when, who, text, number in items:
        groups.setdefault((when, text, number), {})[who] = None
    rows: list[tuple[Span, Span]] = [
        (
            (when, "dim"),
            (terminal.say("coming.entry", number=number, text=text), "cyan")
            if number
            else f"{words.few(list(names))} — {text}",
        )
        for (when, text, number), names in groups.items()
    ]
    terminal.columns(rows[:most])
    if most and len(rows) > most:
        terminal.line((terminal.say("coming.more", count=len(rows) - most), "dim"), margin="  ")
    if not rows:
        terminal.line(terminal.say("coming.nothing"), margin="  ")


def write_counts(terminal: Terminal, counts: Mapping[str, int]) -> str:
    parts = [terminal.say(f"count.{key}", count=counts[key]) for key in _COUNTED if counts[key]]
    return ", ".join(parts) or terminal.say("count.none")


def show_census(terminal: Terminal, counts: Mapping[str, int]) -> None:
    living = [terminal.say("count.living", count=counts["total"] - counts["dead"])] if counts["dead"] else []
    parts = ", ".join([*living, write_counts(terminal, counts)])
    text = terminal.say("count.total", count=counts["total"], parts=parts)
    terminal.line(text, margin="  ")


def show_teams(terminal: Terminal, teams: list[TeamRow]) -> None:
    if teams:
        terminal.heading(terminal.say("teams"))
        terminal.columns([((team.name, "bold"), terminal.words.few(team.members)) for team in teams])


def show_supplies(terminal: Terminal, plans: Plans) -> None:
    """A row for each team that is on the road or has a stock."""
    rows: dict[str, list[str]] = {}
    on_the_road = [
        (row.label, text) for row in plans.journeys for text in (row.text, row.status, row.arrival) if text
    ]
    for label, text in [*on_the_road, *((row.label, row.text) for row in plans.stocks)]:
        rows.setdefault(label, []).append(text)
    terminal.columns([((label, "bold"), " · ".join(texts)) for label, texts in rows.items()])


def show_preparation(terminal: Terminal, kept: Preparation) -> None:
    lists = {"models": [model.name for model in kept.models], "scenes": [scene.name for scene in kept.scenes]}
    if rows := [((terminal.say(key), "dim"), ", ".join(names)) for key, names in lists.items() if names]:
        terminal.heading(terminal.say("preparation"))
        terminal.columns(rows)


def show_prepared(terminal: Terminal, kept: Preparation, word: str) -> bool:
    """The model and the scene of that name, if there is one."""
    game, french = terminal.words.game, terminal.words.language == "fr"
    assert game
    sheets = [
        (
            model.name,
            " ".join(f"{field_key(game, id, french)}={quote(text)}" for id, text in model.fields.items()),
        )
        for model in kept.models
    ]
    found: list[tuple[Span, Span]] = [
        ((name, "bold"), text) for name, text in sheets if fold(name) == fold(word)
    ]
    found += [
        ("", one.text) for model in kept.models if fold(model.name) == fold(word) for one in model.traits
    ]
    for scene in (scene for scene in kept.scenes if fold(scene.name) == fold(word)):
        for number, step in enumerate(scene.steps):
            found += [(("" if number else scene.name, "bold"), step.text), ("", (f"> {step.line}", "cyan"))]
    terminal.columns(found)
    return bool(found)


def write_choice(terminal: Terminal, choice: Choice) -> str:
    """The line that plays it."""
    game = terminal.words.game
    assert game
    return describe_command(game, load_command(game, choice.command), terminal.words.language)


def show_stop(terminal: Terminal, stop: Stopped, *, with_causes: bool) -> None:
    """The ways out, each beside its line. A story that has just been told has given the causes."""
    for cause in stop.causes:
        if with_causes or cause.ways:
            terminal.line((cause.text, "yellow"), margin="  ")
    ways = [*(way for cause in stop.causes for way in cause.ways), *([stop.resume] if stop.resume else [])]
    terminal.columns(
        [(way.label, (f"> {write_choice(terminal, way)}", "cyan")) for way in ways], indent="    "
    )
