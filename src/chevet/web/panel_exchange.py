"""The exchange panel's answers: imports with their preview, and downloads."""

import base64
import hashlib
import re
from typing import Any
from urllib.parse import quote

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct

from chevet.core import limits
from chevet.core.notation.text import slug
from chevet.core.refusal import Refusal
from chevet.exchange.archive import export_campaign
from chevet.exchange.importing import OnClash, Plan, Source, plan_import
from chevet.exchange.packs import write_pack
from chevet.exchange.party import party_csv
from chevet.exchange.recap import recap_html, recap_markdown
from chevet.open_campaign import OpenCampaign
from chevet.wording.words import Words

# Base64 adds a third to the largest file that may be imported.
_BODY_BYTES = limits.FILE_BYTES * 7 // 5


class Upload(Struct):
    """Pasted text has no name. `data` travels as base64."""

    name: str
    data: bytes


class Import(Struct):
    """`revision` is that of the preview, so that what is imported is what the GM saw."""

    sources: list[Upload]
    on_clash: OnClash = "refuse"
    npc: bool = False
    revision: int | None = None


def _plan(campaign: OpenCampaign, words: Words, wish: Import, on_clash: OnClash) -> tuple[Plan, int]:
    with campaign.reading() as file:
        world, revision = file.world, file.revision
    sources = [Source(upload.name, upload.data) for upload in wish.sources]
    return plan_import(campaign.game, world, sources, words, on_clash=on_clash, npc=wish.npc), revision


@post("/import/preview", sync_to_thread=True, status_code=200, request_max_body_size=_BODY_BYTES)
def preview_import(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], data: JSONBody[Import]
) -> dict[str, Any]:
    undecided = data.on_clash == "refuse"
    plan, revision = _plan(campaign, words, data, "skip" if undecided else data.on_clash)
    return {
        "names": plan.names,
        "clashes": plan.clashes,
        "report": plan.report,
        "ready": plan.command is not None and not (undecided and plan.clashes),
        "revision": revision,
    }


@post("/import", sync_to_thread=True, status_code=200, request_max_body_size=_BODY_BYTES)
def apply_import(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], data: JSONBody[Import]
) -> dict[str, Any]:
    plan, revision = _plan(campaign, words, data, data.on_clash)
    if data.revision not in (None, revision):
        raise Refusal("stale")
    if plan.command is None:
        raise Refusal("import-changes-nothing")
    with campaign.writing() as file:
        campaign.do(plan.command, words.language, revision=revision)
        return {"names": plan.names, "revision": file.revision}


def _download(
    content: str | bytes, media_type: str, campaign: str, what: str, words: Words
) -> Response[bytes]:
    filename = words.say(f"panels.file.{what}", campaign=slug(campaign))
    return Response(
        content.encode("utf-8") if isinstance(content, str) else content,
        media_type=media_type,
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(filename)}"},
    )


@get("/export/party.csv", sync_to_thread=True)
def party(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], name: FromPath[str]
) -> Response[bytes]:
    return _download(party_csv(campaign.game, campaign.world(), words), "text/csv", name, "party", words)


@get("/export/campaign.json", sync_to_thread=True)
def archive(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], name: FromPath[str]
) -> Response[bytes]:
    return _download(export_campaign(campaign), "application/json", name, "campaign", words)


@get("/export/homebrew.toml", sync_to_thread=True)
def pack(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], name: FromPath[str]
) -> Response[bytes]:
    definitions = [entry.value for entry in campaign.world().table.homebrew]
    return _download(write_pack(definitions, campaign.game.id), "application/toml", name, "pack", words)


@get("/export/recap.md", sync_to_thread=True)
def recap(
    campaign: NamedDependency[OpenCampaign],
    words: NamedDependency[Words],
    name: FromPath[str],
    secrets: FromQuery[bool] = False,
) -> Response[bytes]:
    what = "recap-secrets" if secrets else "recap"
    return _download(recap_markdown(campaign, words, secrets=secrets), "text/markdown", name, what, words)


@get("/export/recap.html", sync_to_thread=True)
def printable_recap(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], secrets: FromQuery[bool] = False
) -> Response[str]:
    """The page carries its own style sheet, which is all that its policy allows."""
    page = recap_html(campaign, words, secrets=secrets)
    style = "".join(re.findall(r"<style>(.*?)</style>", page, re.DOTALL)[:1])
    digest = base64.b64encode(hashlib.sha256(style.encode("utf-8")).digest()).decode("ascii")
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; frame-ancestors 'none'"
    return Response(page, media_type="text/html", headers={"Content-Security-Policy": policy})
