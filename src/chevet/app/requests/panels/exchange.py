"""The exchange panel's answers: imports with their preview, and downloads."""

from msgspec import Struct

from chevet.app.library.names import backup_name
from chevet.app.request import Download, Request, Upload, Visit
from chevet.core.notation.text import slug
from chevet.core.refusal import Refusal
from chevet.exchange.decoding import Reading
from chevet.exchange.exporting import Format, export
from chevet.exchange.importing import Note, OnClash, Plan, Source, plan_import, readings_of, sample

# Each format's media type, and the phrase that names its file.
_FILES = {
    "json": ("application/json", "campaign"),
    "csv": ("text/csv", "party"),
    "pack": ("application/toml", "pack"),
    "markdown": ("text/markdown", "recap"),
    "html": ("text/html", "recap"),
}


class ImportWish(Struct, forbid_unknown_fields=True):
    """`encoding` is for those sources whose own is not certain. `sample` adds the game's sample pack."""

    sources: list[Upload]
    on_clash: OnClash = "refuse"
    npc: bool = False
    models: bool = False
    fields: bool | list[str] = False  # all of the preview's `offers`, or those of these names
    encoding: str | None = None
    sample: bool = False


class OfferedField(Struct):
    name: str
    kind: str  # in words


class ImportPreview(Struct):
    names: list[str]
    clashes: list[str]
    report: list[Note]
    ready: bool
    revision: int
    offers: list[OfferedField]


class Imported(Struct):
    names: list[str]
    revision: int


class ImportReadings(Request, tag="import-readings"):
    """Apart from the preview, which a wrong encoding may refuse."""

    sources: list[Upload]

    def answer(self, visit: Visit) -> list[Reading]:
        return readings_of(upload.data for upload in self.sources)


class PreviewImport(Request, tag="preview-import"):
    wish: ImportWish

    is_never_rehearsed = True

    def answer(self, visit: Visit) -> ImportPreview:
        undecided = self.wish.on_clash == "refuse"
        plan, revision = _plan(visit, self.wish, "skip" if undecided else self.wish.on_clash)
        ready = plan.command is not None and not (undecided and plan.clashes)
        offers = [OfferedField(one.name, visit.words.name(f"field-kind.{one.kind}")) for one in plan.offers]
        return ImportPreview(plan.names, plan.clashes, plan.report, ready, revision, offers)


class Import(Request, tag="import"):
    """`revision` is that of the preview, so that what is imported is what the GM saw."""

    wish: ImportWish
    revision: int | None = None

    changes = True

    def answer(self, visit: Visit) -> Imported:
        return visit.once(Imported, lambda: self._bring_in(visit))

    def _bring_in(self, visit: Visit) -> Imported:
        plan, revision = _plan(visit, self.wish, self.wish.on_clash)
        if self.revision not in (None, revision):
            raise Refusal("stale")
        if plan.command is None:
            raise Refusal("import-changes-nothing")
        done = visit.campaign.do(plan.command, visit.words.language, revision=revision)
        return Imported(plan.names, done.revision)


class Export(Request, tag="export"):
    """`secrets` and `whole` are for a recap."""

    format: Format
    secrets: bool = False
    whole: bool = False

    is_never_rehearsed = True

    def answer(self, visit: Visit) -> Download:
        media_type, what = _FILES[self.format]
        phrase = "recap-secrets" if what == "recap" and self.secrets else what
        if what == "campaign":
            # Restoring it reads the campaign's name there.
            name = backup_name(visit.room.name, ".json")
        else:
            name = visit.words.say(f"panels.file.{phrase}", campaign=slug(visit.room.name))
        content = export(visit.campaign, self.format, visit.words, secrets=self.secrets, whole=self.whole)
        return Download(name, media_type, content)


def _plan(visit: Visit, wish: ImportWish, on_clash: OnClash) -> tuple[Plan, int]:
    with visit.campaign.reading() as file:
        world, revision = file.world, file.revision
    sources = [
        Source(
            upload.name, upload.data, wish.encoding if wish.encoding and readings_of([upload.data]) else None
        )
        for upload in wish.sources
    ]
    sources += [sample(visit.campaign.game, visit.words.language)] if wish.sample else []
    plan = plan_import(
        visit.campaign.game,
        world,
        sources,
        visit.words,
        on_clash=on_clash,
        npc=wish.npc,
        models=wish.models,
        fields=wish.fields,
    )
    return plan, revision
