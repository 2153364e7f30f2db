"""An open campaign, as the terminal and the application use it. `Campaign` is its public face."""

import secrets
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from chevet.core import engine
from chevet.core.job import Job, Progress, finish
from chevet.core.model.commands import Answer, Command, Correct, Dice, Redo, Undo
from chevet.core.model.events import Event
from chevet.core.model.state import World
from chevet.core.notation.dice import dice_text
from chevet.core.play.chance import ROLL_FOR_ME, Rolled
from chevet.core.refusal import Refusal
from chevet.language.parser import parse_in_play, read_typed
from chevet.storage.file import CampaignFile, Entry
from chevet.views import queries
from chevet.views.journal import Indexer
from chevet.wording.words import LANGUAGES, Words

Order = str | Command | Mapping[str, Any]


class Done(Struct, frozen=True):
    """What one order did. `command` is None for a blank line; `moved` is what an undo or a redo moved."""

    command: Command | None
    events: list[Event]
    result: dict[str, Any]
    revision: int
    moved: Command | None = None


class OpenCampaign:
    """Safe to share between threads, and with other processes that have the same file open."""

    def __init__(self, file: CampaignFile, *, strict_dice: bool = False) -> None:
        self.file, self.game, self.strict_dice = file, file.game, strict_dice
        self._lock = threading.RLock()
        self._indexer = Indexer([self.words(language) for language in LANGUAGES])

    @classmethod
    def create(
        cls, game: str, path: Path | None = None, seed: int | None = None, *, strict_dice: bool = False
    ) -> "OpenCampaign":
        return cls(
            CampaignFile.create(path, game, secrets.randbits(63) if seed is None else seed),
            strict_dice=strict_dice,
        )

    @classmethod
    def open(cls, path: Path, *, strict_dice: bool = False) -> "OpenCampaign":
        return cls(CampaignFile.open(path), strict_dice=strict_dice)

    def scratch(self) -> "OpenCampaign":
        """A copy of the table in memory, on which no die is awaited. It closes once nothing refers to it."""
        world = self.world()
        if world.pending:
            world = engine.answer(self.game, world, engine.ROLL_THE_REST).world
        copy = OpenCampaign.create(self.game.id, seed=world.seed)
        weakref.finalize(copy, copy.file.close)
        copy.file.start_from(world)
        return copy

    def close(self) -> None:
        with self._lock:
            self.file.close()

    @contextmanager
    def reading(self) -> Iterator[CampaignFile]:
        """The file as it stands at one moment."""
        with self._lock, self.file.reading():
            yield self.file

    @contextmanager
    def writing(self) -> Iterator[CampaignFile]:
        """All that is done within is saved together, or not at all."""
        with self._lock, self.file.writing():
            yield self.file

    def world(self) -> World:
        return self._now()[0]

    def words(self, language: str) -> Words:
        return Words(language, self.game, lambda: self.file.world.table)

    def entries(self) -> list[Entry]:
        with self.reading() as file:
            return list(file.entries())

    def read(self, order: Order) -> Command | None:
        if isinstance(order, str):
            return parse_in_play(self.game, self.file.world, order)
        return read_typed(self.game, order)

    def do(
        self,
        order: Order,
        language: str = "fr",
        *,
        revision: int | None = None,
        progress: Progress | None = None,
    ) -> Done:
        """With `revision`, a change is refused unless the campaign is still at that revision."""
        command = self.read(order)
        if command is None:
            return Done(None, [], {}, self._now()[1])
        if isinstance(command, queries.Query):
            return finish(self.asking(command, language), progress)
        with self.writing() as file:
            if revision is not None and revision != file.revision:
                raise Refusal("stale")
            if isinstance(command, Undo | Redo):
                moved = self._move(file, command)
                return Done(command, [], {}, file.revision, moved)
            if isinstance(command, Answer):
                played = engine.answer(self.game, file.world, command.value, strict=self.strict_dice)
                file.extend(played)
            elif isinstance(command, Correct):
                played = self._correct(file, command)
            else:
                command = _queued_once(file, command)
                played = self.rehearse(file.world, command)
                file.record(command, played)
            file.save_keywords(self._indexer)
            reached = file.revision
        events = msgspec.json.decode(msgspec.json.encode(played.events), type=list[Event])
        return Done(command, events, played.result, reached)

    def asking(self, query: queries.Query, language: str) -> Job[Done]:
        """Outside the lock: a prognosis must not hold up the table."""
        world, seen = self._now()
        result = yield from queries.ask(self.game, world, query, self.words(language))
        return Done(query, [], result, seen)

    def _now(self) -> tuple[World, int]:
        with self._lock:
            self.file.catch_up()
            return self.file.world, self.file.revision

    def rehearse(self, world: World, command: Command) -> engine.Played:
        """What a command would do, with the very dice that it would roll. Nothing is saved."""
        verb = self.game.verb_of[type(command)]
        if not (verb.whole or verb.each):
            raise Refusal("not-here", verb=verb.name)
        if world.pending:
            raise Refusal(
                "question-pending",
                who=world.pending.question.who,
                dice=dice_text(world.pending.question.dice),
            )
        return engine.play(self.game, world, command, strict=self.strict_dice)

    def _move(self, file: CampaignFile, command: Undo | Redo) -> Command:
        """Take all of its steps or none, and give the last command moved."""
        step = file.undo if isinstance(command, Undo) else file.redo
        moved = step()
        for taken in range(1, command.steps):
            try:
                moved = step()
            except Refusal as refusal:
                if not refusal.code.startswith("nothing-to-"):
                    raise
                raise Refusal("too-few-steps", count=taken) from None
        return moved

    def _correct(self, file: CampaignFile, correction: Correct) -> engine.Played:
        rolled: list[Rolled] = file.rolled()
        if not rolled:
            raise Refusal("nothing-to-correct")
        index = (correction.die or len(rolled)) - 1
        if index >= len(rolled):
            raise Refusal("no-such-die", count=len(rolled))
        value = engine.read_answer(self.game, rolled[index].roll, correction.value)
        rolled[index] = replace(
            rolled[index], value=ROLL_FOR_ME if value == engine.ROLL_THE_REST else value, given=True
        )
        head = file.head
        while isinstance(command := file.undo(), Correct):
            pass
        played = engine.play(self.game, file.world, command, strict=self.strict_dice, replay=rolled)
        # The command stays in the history, so that an undo takes back the correction alone.
        while file.head < head:
            file.redo()
        file.record(correction, played)
        return played


def _queued_once(file: CampaignFile, command: Command) -> Command:
    """An undo gives its dice back, so a GM who types those same dice again does not mean them twice."""
    if isinstance(command, Dice) and command.values and not command.clear:
        given_back = file.world.table.queue[: sum(bool(rolled.queued) for rolled in file.rolled_next())]
        if command.values == given_back:
            return Dice(file.world.table.queue, clear=True)
    return command
