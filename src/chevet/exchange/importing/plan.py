"""Turning what the files hold into one command."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from msgspec import Struct

from chevet.core.model.commands import Batch
from chevet.core.model.state import World
from chevet.core.refusal import Refusal
from chevet.core.verbs.references import Renaming
from chevet.effects.model.commands import DeclareField
from chevet.effects.ruleset import Ruleset
from chevet.exchange.decoding import in_file
from chevet.exchange.importing.offers import offered
from chevet.exchange.importing.planner import OnClash, Planner
from chevet.exchange.importing.report import Note
from chevet.exchange.importing.sources import read_source
from chevet.games.importing import Found, listed
from chevet.wording.words import Words


class Source(Struct, frozen=True):
    """Pasted text has an empty name."""

    name: str
    data: bytes
    encoding: str | None = None


SAMPLE_NAMES = ("exemple", "sample")


def sample(game: Ruleset, language: str) -> Source:
    """The game's small pack to learn from."""
    path = game.folder / "sample" / f"{language}.toml"
    if not path.is_file():
        raise Refusal("nothing-to-import")
    return Source(SAMPLE_NAMES[language != "fr"], path.read_bytes(), "utf-8")


class Plan(Struct, frozen=True):
    """`command` is None when there is nothing to do. `clashes` are the names that were already taken."""

    command: Batch | None
    report: list[Note]
    names: list[str]
    clashes: list[str]
    offers: list[DeclareField] = []  # the fields that unknown columns could become, taken or not


def plan_import(
    game: Ruleset,
    world: World,
    sources: Iterable[Source],
    words: Words,
    *,
    on_clash: OnClash = "refuse",
    npc: bool = False,
    models: bool = False,
    fields: bool | Collection[str] = False,
) -> Plan:
    """With `models`, characters come in as models. `fields` takes all the offers, or those of these names."""
    planner, given = Planner(game, world, words, on_clash, npc, models), list(sources)
    files = [(source.name, _read(planner, source)) for source in given]
    # Within a file, names follow whatever of it comes in under another.
    renamings = [list[Renaming]() for _ in files]
    for (name, found), renamed in zip(files, renamings, strict=True):
        with _blaming(name):
            planner.take_fields(found, renamed)
    offers = offered(game, planner.world.table, [found for _, found in files])
    for offer in offers:
        if fields is True or offer.name in (fields or ()):
            planner.declare(offer, offer.name)
    if planner.world.table.fields != world.table.fields:  # more of their columns now mean something
        files = [
            (name, _read(planner, source) if found.strangers else found)
            for source, (name, found) in zip(given, files, strict=True)
        ]
    for name, found in files:
        planner.report.pass_on(found.remarks, file=name if len(files) > 1 else "")
    # A sheet may name any file's homebrew, and a scene any file's models.
    for step in (
        planner.take_homebrew,
        planner.take_levels,
        planner.take_supplies,
        planner.take_sheets,
        planner.take_scenes,
    ):
        for (name, found), renamed in zip(files, renamings, strict=True):
            with _blaming(name):
                step(found, renamed)
    if planner.clashes and on_clash == "refuse":
        raise Refusal("names-clash", names=listed(planner.clashes), count=len(planner.clashes))
    command = Batch(tuple(planner.commands)) if planner.commands else None
    return Plan(command, planner.report.notes(), planner.names, planner.clashes, offers)


def _read(planner: Planner, source: Source) -> Found:
    with _blaming(source.name):
        title = PurePath(source.name).stem or planner.words.say("exchange.unnamed")
        return read_source(planner.game, source.data, title, source.encoding, planner.world.table.fields)


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except Refusal as problem:
        raise in_file(file, problem) from None
