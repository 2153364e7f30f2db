"""The journal of one character, and a search in it.

The file's keywords only say which pieces are worth reading. Whether a line is found depends on nothing but
that line, as its reader sees it.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec

from chevet.core.model import happened
from chevet.core.model.events import Event, name_of
from chevet.core.model.who import find_name
from chevet.core.notation.numbers import check_range
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal
from chevet.storage.file import CampaignFile
from chevet.views.story import Line, see, tell
from chevet.views.viewer import GM, Viewer, world_seen
from chevet.wording.words import Words

LONGEST_SEARCH = 200
_MOST_SHAPES = 5000
_ADDED, _RENAMED, _DISMISSED = map(name_of, (happened.Added, happened.Renamed, happened.Dismissed))
# On a piece in which a name is taken or given up.
_TURNING_KEY = "<,>"
_WORD = re.compile(r"[^\W\d_]+")
# Any plural reads with the same words.
_PLURAL = re.compile(rb"\d\d+|[3-9]")


def _keywords(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def _name_key(name: str) -> str:
    return f"<{fold(name)}>"


def _named(event: Event) -> Sequence[str]:
    """Whom it is about. A note, a meal or a march may be about several."""
    if event.name == _RENAMED:
        return event.who, event.params["old"]
    return (event.who,) if event.who else event.params.get("names", ())


class Indexer:
    """Gives the keywords of some events: whom they are about, and each word that anyone may read in them."""

    def __init__(self, languages: Sequence[Words]) -> None:
        self._languages = languages
        self._by_shape: dict[tuple[str, bool, bool, bytes], set[str]] = {}

    def __call__(self, events: list[Event]) -> str:
        found = {_TURNING_KEY for event in events if event.name in (_ADDED, _RENAMED, _DISMISSED)}
        for name in {name for event in events for name in _named(event)}:
            found.update([_name_key(name), *_keywords(name)])
        if len(self._by_shape) > _MOST_SHAPES:
            self._by_shape.clear()
        shapes = {
            (event.name, event.secret, event.npc, _PLURAL.sub(b"2", msgspec.json.encode(event.params))): event
            for event in events
        }
        for shape, event in shapes.items():
            if shape not in self._by_shape:
                self._by_shape[shape] = self._words_of(event)
            found |= self._by_shape[shape]
        return " ".join(sorted(found))

    def _words_of(self, event: Event) -> set[str]:
        # It stands for all the events of its shape. Both names are there for « de X » and « d’A ».
        found: set[str] = set()
        for words in self._languages:
            texts = [words.choose(words.event(event.name).get("short", ("", "")))]
            for name, viewer in (("X", GM), ("A", GM), ("X", "x")):
                anyone = msgspec.structs.replace(event, who=name, subject="x", held=False, offstage=False)
                texts += [line.text for line in tell([anyone], words, viewer)]
            found.update(_keywords(" ".join(texts)))
        return found


def journal(
    file: CampaignFile,
    words: Words,
    viewer: Viewer,
    *,
    who: str | None = None,
    search: str = "",
    last: int | None = None,
) -> list[Line]:
    """The `last` lines about `who` that hold every word of `search`, oldest first."""
    if len(search) > LONGEST_SEARCH:
        raise Refusal("search-too-long", limit=LONGEST_SEARCH)
    if last is not None:
        check_range("last", last, 1, sys.maxsize)
    keys, wanted = _keywords(search), fold(search).split()
    if who is not None:
        pieces = _life(file, words, viewer, *_find(file, words, viewer, who), keys)
    elif keys:
        pieces = (events for _, events in file.pieces_with([], keys))
    else:
        pieces = (entry.events for entry in file.entries(newest_first=True))
    lines = (line for events in pieces for line in reversed(tell(events, words, viewer)))
    found = (line for line in lines if all(word in fold(line.text) for word in wanted))
    return list(islice(found, last))[::-1]


def _find(file: CampaignFile, words: Words, viewer: Viewer, written: str) -> tuple[str, bool]:
    """The name of whoever is meant, by a former one too, and whether he still bears it."""
    present = {character.id: character.name for character in world_seen(file.world, viewer).characters}
    if fold(written) not in map(fold, present.values()):
        for _, events in file.pieces_with([_name_key(written)], []):
            for event, _ in reversed(see(events, words, viewer)):
                for name in _named(event):
                    if fold(name) == fold(written):
                        now = present.get(event.subject) if event.name == _RENAMED else None
                        return (now, True) if now and (viewer is GM or now == event.who) else (name, False)
    return find_name(written, dict.fromkeys(present.values())), True


def _life(
    file: CampaignFile, words: Words, viewer: Viewer, name: str, has_begun: bool, keys: list[str]
) -> Iterator[list[Event]]:
    """His events, piece by piece from the newest. A renaming that the viewer never saw is not followed."""
    pieces = file.pieces_with([_name_key(name)], keys, _TURNING_KEY)
    while piece := next(pieces, None):
        (place, events), his, asked = piece, list[Event](), name
        for event in reversed(events):
            if name not in _named(event) or not see([event], words, viewer):
                continue
            is_leaving = event.name == _DISMISSED or (event.name == _RENAMED and event.who != name)
            # Whoever gave the name up before he took it was someone else.
            is_another = has_begun and is_leaving
            his += [] if is_another else [event]
            if is_another or event.name == _ADDED:
                yield his[::-1]
                return
            name, has_begun = event.params["old"] if event.name == _RENAMED else name, True
        yield his[::-1]
        if name != asked:
            pieces = file.pieces_with([_name_key(name)], keys, _TURNING_KEY, before=place)
