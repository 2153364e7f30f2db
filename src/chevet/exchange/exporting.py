"""A campaign in each format that it can be exported as, and writing one without harming another file."""

from pathlib import Path
from typing import Literal

from chevet.core.refusal import Refusal
from chevet.exchange import archive, recap
from chevet.exchange.decoding import read_head
from chevet.exchange.packs import writing
from chevet.exchange.tables import party
from chevet.open_campaign import OpenCampaign
from chevet.storage.disk import SQLITE_HEADER
from chevet.storage.faults import file_faults
from chevet.wording.words import Words

Format = Literal["json", "csv", "pack", "markdown", "html"]


def export(
    campaign: OpenCampaign, format: Format, words: Words, *, secrets: bool = False, whole: bool = False
) -> bytes:
    """`secrets` and `whole` are for a recap."""
    match format:
        case "json":
            return archive.export_campaign(campaign)
        case "csv":
            return party.party_csv(campaign.game, campaign.world(), words)
        case "pack":
            return writing.write_pack(campaign.game, campaign.world().table, words.language).encode()
        case "markdown":
            return recap.recap_markdown(campaign, words, secrets=secrets, whole=whole).encode()
        case "html":
            return recap.recap_html(campaign, words, secrets=secrets, whole=whole).encode()


def check_replaceable(path: Path, *, force: bool) -> None:
    """An export replaces an earlier one; with `force`, any file but a campaign."""
    with file_faults(str(path)):
        head = read_head(path) if path.is_file() else b""
    if path.suffix.lower() == ".chevet" or head.startswith(SQLITE_HEADER):
        raise Refusal("output-is-campaign", file=str(path))
    if head and not force and not _is_export(head):
        raise Refusal("output-exists", file=str(path))


def _is_export(head: bytes) -> bool:
    text = head.decode(errors="replace")
    return (
        archive.is_archive(head)
        or text.startswith(writing.FIRST_LINE)
        or party.is_party_csv(text)
        or recap.is_recap(text)
    )
