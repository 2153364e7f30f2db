"""`chevet import` and `chevet export`."""

import os
import sys
from contextlib import closing
from itertools import groupby
from pathlib import Path

from chevet.cli.output.terminal import Terminal
from chevet.cli.subcommands.sources import read_source
from chevet.core.notation.text import pick
from chevet.core.refusal import Refusal
from chevet.exchange import archive
from chevet.exchange.importing import OnClash, Plan, Source, plan_import
from chevet.open_campaign import OpenCampaign
from chevet.storage.disk import SQLITE_HEADER, replace_file
from chevet.storage.faults import file_faults

_CLASHES: dict[str, OnClash] = {
    "refuse": "refuse",
    "skip": "skip",
    "replace": "replace",
    "rename": "rename",
    "ignore": "skip",
    "remplace": "replace",
    "renomme": "rename",
}
_EXTENSIONS = {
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


def import_sources(terminal: Terminal, path: Path, names: list[str], on_clash: str, *, npc: bool) -> None:
    choice = pick(on_clash, _CLASHES.items(), "value")
    sources = [Source(*read_source(name, archive.ARCHIVE_BYTES)) for name in names]
    if whole := next((source for source in sources if archive.is_archive(source.data)), None):
        if len(sources) > 1:
            raise Refusal("archive-not-alone", file=whole.name)
        _import_whole(whole, path)
        terminal.line(terminal.say("imported.campaign", file=path))
        return
    with closing(OpenCampaign.open(path)) as campaign, campaign.writing() as file:
        terminal.learn(campaign.game)
        try:
            plan = plan_import(campaign.game, file.world, sources, terminal.words, on_clash=choice, npc=npc)
        except Refusal as problem:
            if problem.code == "names-clash":
                raise Refusal("choose-on-clash", problem=problem) from None
            raise
        if plan.command:
            campaign.do(plan.command)
    _show_report(terminal, plan)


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
    terminal: Terminal, campaign: OpenCampaign, format: str | None, output: Path | None, *, secrets: bool
) -> None:
    if output is not None:
        _spare_campaigns(output)
    data = _render(terminal, campaign, _choose_format(format, output), secrets)
    if output is None:
        sys.stdout.buffer.write(data)
        return
    replace_file(output, data)
    terminal.line(terminal.say("exported", file=output))


def _spare_campaigns(output: Path) -> None:
    with file_faults(str(output)):
        is_campaign = output.suffix.lower() == ".chevet"
        if output.is_file() and not is_campaign:
            with output.open("rb") as file:
                is_campaign = file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    if is_campaign:
        raise Refusal("output-is-campaign", file=str(output))


def _choose_format(format: str | None, output: Path | None) -> str:
    if format is not None:
        return pick(format, [*zip(_FORMATS, _FORMATS, strict=True), *_EXTENSIONS.items()], "value")
    if output is None or not output.suffix:
        return _FORMATS[0]
    if output.suffix.lower() not in _EXTENSIONS:
        raise Refusal("format-unclear", file=str(output), known=_FORMATS)
    return _EXTENSIONS[output.suffix.lower()]


def _render(terminal: Terminal, campaign: OpenCampaign, format: str, secrets: bool) -> bytes:
    from chevet.exchange import packs, party, recap

    match format:
        case "csv":
            return party.party_csv(campaign.game, campaign.world(), terminal.words)
        case "pack":
            if not (homebrew := campaign.world().table.homebrew):
                raise Refusal("nothing-to-pack")
            return packs.write_pack([entry.value for entry in homebrew], campaign.game.id).encode()
        case "markdown":
            return recap.recap_markdown(campaign, terminal.words, secrets=secrets).encode()
        case "html":
            return recap.recap_html(campaign, terminal.words, secrets=secrets).encode()
    return archive.export_campaign(campaign)
