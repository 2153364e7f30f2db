"""`chevet import` and `chevet export`."""

import os
import sys
from contextlib import closing
from itertools import groupby
from pathlib import Path

from chevet.cli.output.terminal import Terminal
from chevet.cli.subcommands.sources import other_encodings, read_source, warn_of_guess
from chevet.core.notation.text import pick
from chevet.core.refusal import Refusal
from chevet.exchange import archive
from chevet.exchange.exporting import Format, check_replaceable, export
from chevet.exchange.importing import SAMPLE_NAMES, OnClash, Plan, Source, plan_import, readings_of, sample
from chevet.open_campaign import OpenCampaign
from chevet.storage.disk import replace_file

_CLASHES: dict[str, OnClash] = {
    "refuse": "refuse",
    "skip": "skip",
    "replace": "replace",
    "rename": "rename",
    "ignore": "skip",
    "remplace": "replace",
    "renomme": "rename",
}
_EXTENSIONS: dict[str, Format] = {
    ".json": "json",
    ".csv": "csv",
    ".toml": "pack",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}
_FORMATS = tuple(dict.fromkeys(_EXTENSIONS.values()))
_NOTE_STYLES = {"read": "dim", "derived": "dim", "guessed": "yellow", "ignored": "yellow"}


def import_sources(
    terminal: Terminal,
    path: Path,
    names: list[str],
    on_clash: str,
    *,
    npc: bool,
    models: bool,
    fields: bool,
    encoding: str | None,
) -> None:
    choice = pick(on_clash, _CLASHES.items(), "value")
    files = [name for name in names if name.lower() not in SAMPLE_NAMES or Path(name).is_file()]
    sources = [Source(*read_source(name, archive.ARCHIVE_BYTES), encoding) for name in files]
    if whole := next((source for source in sources if archive.is_archive(source.data)), None):
        if len(names) > 1:
            raise Refusal("archive-not-alone", file=whole.name)
        if (
            option := "--models" * models
            or "--fields" * fields
            or "--npc" * npc
            or "--encoding" * bool(encoding)
        ):
            raise Refusal("options-clash", options=[option, whole.name])
        _import_whole(whole, path)
        terminal.line(terminal.say("imported.campaign", file=path))
        return
    doubts = readings_of(source.data for source in sources) if encoding is None else []
    with closing(OpenCampaign.open(path)) as campaign, campaign.writing() as file:
        terminal.words = campaign.words(terminal.words.language)
        sources += [sample(campaign.game, terminal.words.language)] if files != names else []
        try:
            plan = plan_import(
                campaign.game,
                file.world,
                sources,
                terminal.words,
                on_clash=choice,
                npc=npc,
                models=models,
                fields=fields,
            )
        except Refusal as problem:
            warn_of_guess(terminal, doubts)  # a wrong guess may be the cause
            if problem.code == "names-clash":
                raise Refusal("choose-on-clash", problem=problem) from None
            raise
        if plan.command:
            campaign.do(plan.command)
    _show_report(terminal, plan)
    if plan.offers and not fields:
        offers = [
            f"{one.name} ({terminal.words.name(f'field-kind.{one.kind}').lower()})" for one in plan.offers
        ]
        terminal.line(terminal.say("imported.offers", offers=offers))
    if doubts:
        terminal.line(other_encodings(terminal, doubts))


def _import_whole(source: Source, path: Path) -> None:
    if not os.path.lexists(path):
        archive.import_campaign(source.data, source.name, path)
        return
    with closing(OpenCampaign.open(path)) as campaign:
        archive.fill_campaign(source.data, source.name, campaign)


def _show_report(terminal: Terminal, plan: Plan) -> None:
    for who, notes in groupby(plan.report, lambda note: note.who):
        if who:
            terminal.line((who, "bold"))
        terminal.columns([((terminal.say(f"note.{n.kind}"), _NOTE_STYLES[n.kind]), n.text) for n in notes])
    terminal.line(terminal.say("imported" if plan.command else "imported.nothing", names=plan.names))


def export_campaign(
    terminal: Terminal,
    campaign: OpenCampaign,
    format: str | None,
    output: Path | None,
    *,
    secrets: bool,
    whole: bool,
    force: bool,
) -> None:
    if output is not None:
        check_replaceable(output, force=force)
    chosen = _choose_format(format, output)
    if whole and chosen not in ("markdown", "html"):
        raise Refusal("options-clash", options=["--whole", f"--format {chosen}"])
    data = export(campaign, chosen, terminal.words, secrets=secrets, whole=whole)
    if output is None:
        sys.stdout.buffer.write(data)
        return
    replace_file(output, data)
    terminal.line(terminal.say("exported", file=output))


def _choose_format(format: str | None, output: Path | None) -> Format:
    if format is not None:
        return pick(format, [*zip(_FORMATS, _FORMATS, strict=True), *_EXTENSIONS.items()], "value")
    if output is None or not output.suffix:
        return _FORMATS[0]
    if output.suffix.lower() not in _EXTENSIONS:
        raise Refusal("format-unclear", file=str(output), known=_FORMATS)
    return _EXTENSIONS[output.suffix.lower()]
