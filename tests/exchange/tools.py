"""Importing in a test, and making the files to import."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import written_fields
from chevet.exchange.importing import Source, plan_import
from chevet.open_campaign import OpenCampaign
from chevet.wording.words import LANGUAGES, Words

SAMPLES = Path(__file__).with_name("samples")
BRIGANDYNE, ASTRALE = "brigandyne", "guerre-astrale"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def desk_of(game, *lines):
    campaign = OpenCampaign.create(game, seed=1)
    for line in lines:
        campaign.do(line)
    return campaign


def plan(campaign, *contents, name="f", language="en", **options):
    sources = [Source(name, c.encode() if isinstance(c, str) else c) for c in contents]
    return plan_import(campaign.game, campaign.world(), sources, Words(language, campaign.game), **options)


def sheets(campaign):
    return {
        character.name: written_fields(campaign.game.rules(campaign.world().table), character)
        for character in campaign.world().characters
    }


def imported(content, game=BRIGANDYNE):
    campaign = desk_of(game)
    campaign.do(plan(campaign, content).command)
    return sheets(campaign)


def entries(content, game=BRIGANDYNE):
    [brew] = plan(desk_of(game), content).command.commands
    return brew.entries


def notes(content, kind, game=BRIGANDYNE):
    return " ".join(note.text for note in plan(desk_of(game), content).report if note.kind == kind)


def explain(refusal, game=None):
    """Its English message, having checked that both languages have a short one."""
    messages = [Words(language, game).explain(refusal) for language in LANGUAGES]
    assert all(0 < len(message) < 700 for message in messages)
    return messages[1]


def refusal_of(content, game=BRIGANDYNE, campaign=None, **options):
    """The innermost code, and the whole message."""
    campaign = campaign or desk_of(game)
    with pytest.raises(Refusal) as caught:
        plan(campaign, content, **options)
    cause = caught.value
    while "problem" in cause.params:
        cause = cause.params["problem"]
    return cause.code, explain(caught.value, campaign.game)


def xlsx(*rows, formats=(), edit=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for address, code in dict(formats).items():
        book.active[address].number_format = code
    edit(book)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows):
    """A spreadsheet around the XML of these rows."""
    prefixes = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f'<office:spreadsheet><table:table table:name="PJ">{rows}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {prefixes}><office:body>{body}</office:body>"
            "</office:document-content>",
        }
    )


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods_cell(text="", attributes='office:value-type="string"', times=1):
    opening = f'<table:table-cell {attributes} table:number-columns-repeated="{times}">'
    return f"{opening}{f'<text:p>{text}</text:p>' if text else ''}</table:table-cell>"


def places(tree, path=()):
    """The path to every value of a JSON tree."""
    members = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ()
    for key, value in members:
        yield (*path, key)
        yield from places(value, (*path, key))
