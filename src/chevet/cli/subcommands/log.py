"""The story so far: all of it, or one character's, or one day's, or what a search finds."""

import sys
from collections.abc import Iterator

from msgspec.structs import replace

from chevet.cli.output.story import Narrator
from chevet.cli.output.terminal import Terminal
from chevet.core.model.who import find_name
from chevet.core.notation.clock import day_of
from chevet.core.notation.text import slug
from chevet.open_campaign import OpenCampaign
from chevet.storage.file import Entry
from chevet.views.journal import journal
from chevet.views.story import Part, see
from chevet.views.viewer import GM, find_viewer

_OTHERS = ("others", "autres")


def show_log(
    terminal: Terminal,
    campaign: OpenCampaign,
    player: str | None = None,
    *,
    detail: bool = False,
    who: str | None = None,
    day: int | None = None,
    last: int | None = None,
) -> Narrator:
    """`last` is a number of commands."""
    # Read first, so that a pager that waits never keeps the file locked.
    with campaign.reading() as file:
        world, entries = file.world, list(file.entries(first=file.head - last + 1 if last else 1))
    narrator = Narrator(terminal, find_viewer(world, player), detail=detail)
    if who is None and day is None:
        narrator.tell_entries(entries)
        if narrator.viewer is GM and not entries:
            terminal.line(terminal.say("log.empty"))
        return narrator
    days = Part(1, sys.maxsize) if day is None else Part(day, day)
    known = {character.name: character.id for character in world.characters if narrator.viewer is GM}
    told = [narrator.tell_part(*each) for each in _parts(narrator, entries, days, who, known)]
    if not any(told):
        terminal.line(terminal.say("log.nothing"))
    return narrator


def show_found(
    terminal: Terminal,
    campaign: OpenCampaign,
    search: str,
    player: str | None = None,
    *,
    who: str | None = None,
    day: int | None = None,
) -> None:
    with campaign.reading() as file:
        viewer = find_viewer(file.world, player)
        found = journal(file, terminal.words, viewer, who=who, search=search)
    lines = [line for line in found if day in (None, day_of(line.time))]
    Narrator(terminal, viewer).show_lines(lines)
    if not lines:
        terminal.line(terminal.say("log.nothing"))


def _parts(
    narrator: Narrator, entries: list[Entry], days: Part, who: str | None, known: dict[str, str]
) -> Iterator[tuple[Entry, Part]]:
    """A character is followed through his changes of name."""
    if who is None:
        return ((entry, days) for entry in entries)
    names = [
        {event.subject: event.who for event, _ in see(entry.events, narrator.terminal.words, narrator.viewer)}
        for entry in entries
    ]
    ids = {name: id for named in names for id, name in named.items() if name} | known
    if slug(who) in _OTHERS and slug(who) not in map(slug, ids):
        return ((entry, replace(days, others=True)) for entry in entries)
    id = ids[find_name(who, ids)]
    return (
        (entry, replace(days, who=named[id]))
        for entry, named in zip(entries, names, strict=True)
        if id in named
    )
