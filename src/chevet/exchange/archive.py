"""A whole campaign as one JSON file, history included."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from chevet.core.refusal import Refusal
from chevet.exchange.decoding import ARCHIVE_BYTES, check_size, decode, in_file, is_archive
from chevet.exchange.soundness import Inspection
from chevet.open_campaign import OpenCampaign
from chevet.storage.dump import TooLarge, count_values, load_dump, write_dump
from chevet.storage.faults import damaged_data
from chevet.storage.file import CampaignFile

__all__ = ["ARCHIVE_BYTES", "export_campaign", "fill_campaign", "import_campaign", "is_archive"]

# A real archive of the largest size holds fewer.
_MOST_VALUES = ARCHIVE_BYTES // 7


def export_campaign(campaign: OpenCampaign) -> bytes:
    """Never an archive that could not be imported."""
    with campaign.reading() as file, damaged_data(file.name), suppress(TooLarge):
        data = write_dump(file)
        if len(data) <= ARCHIVE_BYTES and count_values(data) <= _MOST_VALUES:
            return data
    raise Refusal("campaign-too-large")


def import_campaign(data: bytes, name: str, path: Path) -> None:
    """To a new file."""
    with _checked(data, name) as file:
        file.copy_to(path)


def fill_campaign(data: bytes, name: str, campaign: OpenCampaign) -> None:
    """Into a campaign in which nothing was ever played."""
    with _checked(data, name) as file, campaign.writing() as empty:
        if file.game.id != campaign.game.id:
            raise Refusal("archive-of-other-game", file=name, game=f"game.{file.game.id}")
        empty.fill_from(file)


@contextmanager
def _checked(data: bytes, name: str) -> Iterator[CampaignFile]:
    if not is_archive(data):
        raise Refusal("not-an-archive", file=name)
    check_size(data, name, ARCHIVE_BYTES)
    if count_values(data) > _MOST_VALUES:
        raise in_file(name, Refusal("too-deep"))
    try:
        text = decode(data).encode()
    except Refusal:
        raise Refusal("archive-damaged", file=name) from None
    try:
        file = load_dump(text, name)
    except TooLarge:
        raise in_file(name, Refusal("too-deep")) from None
    except (ValueError, RecursionError, OverflowError):
        raise Refusal("archive-damaged", file=name) from None
    with closing(file):
        inspection = Inspection(file)
        try:
            inspection.check()
        except Exception as error:
            # The checks run the real views on untrusted values, which can fail in any way.
            code = "archive-damaged-at" if inspection.command else "archive-damaged"
            raise Refusal(code, file=name, command=inspection.command) from error
        yield file
