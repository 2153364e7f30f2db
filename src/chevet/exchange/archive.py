"""A whole campaign as one JSON file, history included; and restoring a backup of either kind."""

from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from chevet.core.refusal import Refusal
from chevet.exchange.decoding import ARCHIVE_BYTES, check_size, decode, in_file, is_archive
from chevet.exchange.soundness import Inspection
from chevet.open_campaign import OpenCampaign
from chevet.storage.disk import SQLITE_HEADER
from chevet.storage.dump import (
    Contents,
    TooLarge,
    contents_of,
    count_values,
    file_of,
    read_dump,
    upgraded,
    write_dump,
)
from chevet.storage.faults import Damaged, damaged_data, not_understood
from chevet.storage.file import CampaignFile

__all__ = ["ARCHIVE_BYTES", "export_campaign", "fill_campaign", "import_campaign", "is_archive", "restore"]

# A real archive of the largest size holds fewer.
_MOST_VALUES = ARCHIVE_BYTES // 7


def export_campaign(campaign: OpenCampaign) -> bytes:
    """Never an archive that could not be imported."""
    with campaign.reading() as file, damaged_data(file.name), suppress(TooLarge):
        data = write_dump(contents_of(file))
        if len(data) <= ARCHIVE_BYTES and count_values(data) <= _MOST_VALUES:
            return data
    raise Refusal("campaign-too-large")


def import_campaign(data: bytes, name: str, path: Path) -> None:
    """To a new file."""
    with closing(file_of(_checked(data, name))) as file:
        file.copy_to(path)


def fill_campaign(data: bytes, name: str, campaign: OpenCampaign) -> None:
    """Into a campaign in which nothing was ever played."""
    contents = _checked(data, name)
    if contents.game != campaign.game.id:
        raise Refusal("archive-of-other-game", file=name, game=f"game.{contents.game}")
    with closing(file_of(contents)) as file, campaign.writing() as empty:
        empty.fill_from(file)


def restore(data: bytes, name: str, path: Path) -> None:
    """A campaign file or its JSON export, to a path in a scratch folder."""
    if not data.startswith(SQLITE_HEADER):
        if not is_archive(data):
            raise Refusal("not-a-backup", word=name)
        import_campaign(data, name, path)
        return
    path.write_bytes(data)
    try:
        with closing(CampaignFile.open(path)) as file, file.reading(), damaged_data(name):
            _inspected(contents_of(file), name)
    except Refusal as refusal:
        code = "backup-unsound" if refusal.code.startswith("archive-") else refusal.code
        raise Refusal(code, **refusal.params | {"file": name}) from None


def _checked(data: bytes, name: str) -> Contents:
    if not is_archive(data):
        raise Refusal("not-an-archive", file=name)
    check_size(data, name, ARCHIVE_BYTES)
    if count_values(data) > _MOST_VALUES:
        raise in_file(name, Refusal("too-deep"))
    try:
        text = decode(data)[0].encode()
    except Refusal:
        raise Refusal("archive-damaged", file=name) from None
    try:
        contents = read_dump(text, name)
    except TooLarge:
        raise in_file(name, Refusal("too-deep")) from None
    except (ValueError, RecursionError, OverflowError):
        raise Refusal("archive-damaged", file=name) from None
    return _inspected(contents, name)


def _inspected(contents: Contents, name: str) -> Contents:
    """In the present format."""
    inspection = None
    try:
        # An old history is long to upgrade, so the present is checked without it first.
        Inspection(upgraded(replace(contents, head=0, length=0), name)).check_present()
        inspection = Inspection(upgraded(contents, name))
        inspection.check_history()
    except (Damaged, Refusal) as error:
        command = inspection.command if inspection else 0
        raise Refusal(
            "archive-damaged-at" if command else "archive-damaged", file=name, command=command
        ) from error
    except Exception as error:
        # Migrations and the real views ran on values from elsewhere: the fault is theirs, or the values'.
        raise not_understood(name, error) from error
    return inspection.contents
