"""A bad file or disk gets a clear message, and the file is left as it was."""

import errno
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path, PureWindowsPath

import pytest

import chevet
from chevet import games
from chevet.open_campaign import OpenCampaign
from chevet.storage import disk

NOBODY = 65534


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def refusal_of(path, action=chevet.Campaign.open):
    before = contents(path.parent) if path.parent.is_dir() else None
    with pytest.raises(chevet.Refusal) as caught:
        action(path)
    assert path.name in caught.value.message
    assert before is None or contents(path.parent) == before
    return caught.value.code


def create(path):
    chevet.Campaign.create("brigandyne", path).close()


def edit(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_a_missing_file_is_not_created(tmp_path):
    assert refusal_of(tmp_path / "none.chevet") == "no-file"


@pytest.mark.parametrize(
    "data", [b"", b"x", b"game brigandyne\n" * 400, random.Random(1).randbytes(9000)], ids=len
)
def test_another_kind_of_file(tmp_path, data):
    (path := tmp_path / "other.chevet").write_bytes(data)
    assert refusal_of(path) == "not-a-campaign"


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_another_programs_database(tmp_path, mode):
    edit(path := tmp_path / "other.chevet", f"PRAGMA journal_mode = {mode}")
    edit(path, "CREATE TABLE campaign (game)")
    assert refusal_of(path) == "not-a-campaign"


def test_a_folder(tmp_path):
    (path := tmp_path / "folder.chevet").mkdir()
    assert refusal_of(path) == "not-a-campaign"


def test_a_file_cut_short_anywhere(path):
    whole = path.read_bytes()
    for length in (100, 4095, *range(4096, len(whole), 2048), len(whole) - 1):
        path.write_bytes(whole[:length])
        assert refusal_of(path) == "damaged-file", length


def all_of(path):
    """Its story and its state at each step, and that it plays on. Nothing is saved, to spare the disk."""
    with closing(OpenCampaign.open(path)) as opened, opened.writing() as file:
        campaign = chevet.Campaign(opened, "fr")
        seen = [campaign.state(), campaign.log()]
        for line in ("undo", "undo", "undo", "redo", "redo", "redo", "advance 1day", "undo"):
            seen += [campaign.do(line), campaign.state()]
        file.connection.rollback()
    return seen


def test_a_fault_of_ours_is_not_called_damage(path, monkeypatch):
    monkeypatch.setattr("chevet.storage.codec.join", lambda *_: {}["bug"])
    assert refusal_of(path) == "not-understood"
    monkeypatch.setattr("chevet.storage.tables.read_values", lambda sql, _: sql.execute("SELECT bug"))
    assert refusal_of(path) == "not-understood"


def test_a_flipped_bit_is_harmless_or_named(path):
    whole, chance, refused = path.read_bytes(), random.Random(4), 0
    used, wanted = [index for index, byte in enumerate(whole) if byte], all_of(path)
    for index in chance.sample(used, 300):
        data = bytearray(whole)
        data[index] ^= 1 << chance.randrange(8)
        path.write_bytes(data)
        try:
            assert all_of(path) == wanted
        except chevet.Refusal as refusal:
            refused += 1
            # SQLite's header says what kind of file this is, and who may write to it.
            in_header = ("not-a-campaign", "newer-file", "read-only") if index < 100 else ()
            assert refusal.code in ("damaged-file", *in_header)
    assert refused > 150


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("PRAGMA user_version = 99", "newer-file"),
        ("UPDATE campaign SET game = 'chess'", "damaged-file"),
        ("UPDATE campaign SET head = 2", "damaged-file"),
        ("UPDATE campaign SET seed = '2'", "damaged-file"),
        ("UPDATE parts SET value = CAST(replace(value, '900', '901') AS BLOB)", "damaged-file"),
        ("UPDATE campaign SET head = 'x'", "damaged-file"),
        ("UPDATE campaign SET head = 99", "damaged-file"),
        ("UPDATE campaign SET revision = 'x'", "damaged-file"),
        ("DELETE FROM campaign", "damaged-file"),
        ("DELETE FROM definitions", "damaged-file"),
        ("DELETE FROM parts WHERE key = 'character:A'", "damaged-file"),
        ("DROP TABLE parts", "damaged-file"),
    ],
)
def test_a_file_that_is_not_what_this_version_writes(path, statement, code):
    edit(path, statement)
    assert refusal_of(path) == code


def test_a_campaign_of_a_game_that_this_version_lacks(path, monkeypatch):
    monkeypatch.delitem(games.MODULES, "brigandyne")
    assert refusal_of(path) == "unknown-game-file"


def test_a_file_upgraded_while_it_is_open_is_no_longer_written(path):
    with chevet.Campaign.open(path) as campaign:
        edit(path, "PRAGMA user_version = 99")
        assert refusal_of(path, lambda _: campaign.do("damage A 1")) == "newer-file"


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file move")
def test_a_file_moved_while_it_is_open(path):
    with chevet.Campaign.open(path) as campaign:
        path.rename(path.with_name("moved.chevet"))
        assert refusal_of(path, lambda _: campaign.do("damage A 1")) == "file-moved"


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("protected", ["file", "folder"])
def test_a_read_only_campaign_is_read_and_not_changed(path, spawn, protected, is_old):
    def as_an_ordinary_user(pipe, copy):
        if os.geteuid() == 0:  # root may write anywhere
            os.setuid(NOBODY)
        with chevet.Campaign.open(copy) as campaign:
            code = refusal_of(copy, lambda _: campaign.do("undo"))
            pipe.send((code, campaign.state()))
        pipe.send(refusal_of(copy.with_name("new.chevet"), create) if protected == "folder" else "read-only")

    source = Path(__file__).parent / "frozen" / "brigandyne-v1.chevet" if is_old else path
    with chevet.Campaign.open(shutil.copy(source, path.with_name("writable.chevet"))) as writable:
        state = writable.state()
    refusal_of(path, create)  # reads the wording, which that user may not reach
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(source, folder))
        copy.chmod(0o444 if protected == "file" else 0o666)
        copy.parent.chmod(0o777 if protected == "file" else 0o555)
        _, pipe = spawn(as_an_ordinary_user, copy)
        assert (pipe.recv(), pipe.recv()) == (("read-only", state), "read-only")
        assert list(contents(copy.parent)) == [copy.name]


def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(path):
    with chevet.Campaign.open(path) as campaign:
        connection, before = campaign._campaign.file.connection, campaign.state()
        connection.execute("PRAGMA max_page_count = 1")  # SQLite then reports a full disk
        assert refusal_of(path, lambda _: campaign.do("add C pv=5 count=300")) == "disk-full"
        assert campaign.state() == before
        connection.execute("PRAGMA max_page_count = 100000")
        campaign.do("add C pv=5 count=300")
    with chevet.Campaign.open(path) as campaign:
        assert len(campaign.state()["characters"]) == 302


@pytest.mark.parametrize("room", [0, 5000, 20_000, 40_000])
def test_writes_that_the_system_cuts_short(path, spawn, room):
    def with_little_room(pipe):
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        with pytest.raises(chevet.Refusal) as caught, chevet.Campaign.open(path) as campaign:
            campaign.do("add C pv=5 count=300")
        pipe.send(caught.value.code)

    before = contents(path.parent)
    process, pipe = spawn(with_little_room)
    assert pipe.recv() in ("disk-full", "disk-error")
    process.join()
    # The rollback may have been cut short too; the next opening finishes it.
    chevet.Campaign.open(path).close()
    assert contents(path.parent) == before


def test_a_folder_that_cannot_be_synced_does_not_turn_a_saved_command_into_a_refusal(path, monkeypatch):
    class Unsynced(sqlite3.Connection):
        def commit(self):
            super().commit()
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR_DIR_FSYNC
            raise error

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Unsynced))
    with chevet.Campaign.open(path) as campaign:
        campaign.do("damage A 1")
        assert campaign.state()["characters"]["A"]["pv"] == 899


def test_new_on_a_full_disk_leaves_nothing(tmp_path, spawn):
    def with_little_room(pipe):
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
        pipe.send(refusal_of(tmp_path / "new.chevet", create))

    assert spawn(with_little_room)[1].recv() in ("disk-full", "disk-error")


def test_new_never_overwrites(path):
    assert refusal_of(path, create) == "file-exists"
    path.write_bytes(b"")
    assert refusal_of(path, create) == "file-exists"
    assert refusal_of(path.parent / "nowhere" / "new.chevet", create) == "no-folder"


def test_new_does_not_adopt_the_rollback_journal_of_a_deleted_campaign(tmp_path):
    (tmp_path / "new.chevet-journal").write_bytes(b"left by a crash")
    assert refusal_of(tmp_path / "new.chevet", create) == "file-exists"


@pytest.mark.parametrize("has_links", [True, False])
def test_new_spares_a_file_that_appears_meanwhile(tmp_path, monkeypatch, has_links):
    real_link, path = os.link, tmp_path / "new.chevet"

    def link(draft, target):
        if target == path:
            path.write_bytes(b"precious")
        if not has_links:
            raise OSError(errno.EPERM, "no links on this file system")
        real_link(draft, target)

    monkeypatch.setattr(os, "link", link)
    with pytest.raises(chevet.Refusal, match="existe déjà"):
        create(path)
    assert contents(tmp_path) == {"new.chevet": b"precious"}
    create(tmp_path / "free.chevet")
    assert sorted(contents(tmp_path)) == ["free.chevet", "new.chevet"]


def test_new_needs_no_links_at_all(tmp_path):
    script = "import os, sys; del os.link; import chevet; chevet.Campaign.create('brigandyne', sys.argv[1])"
    subprocess.run([sys.executable, "-c", script, tmp_path / "new.chevet"], check=True)
    assert list(contents(tmp_path)) == ["new.chevet"]


def test_a_file_locked_for_too_long(path, monkeypatch):
    monkeypatch.setattr(disk, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.01)
    with chevet.Campaign.open(path) as campaign, closing(OpenCampaign.open(path)) as other:
        for holding in (other.reading, other.writing):
            with holding(), pytest.raises(chevet.Refusal, match="occupé"):
                campaign.do("damage A 1")
        campaign.do("damage A 1")
        assert campaign.state()["characters"]["A"]["pv"] == 899


def test_a_copy_asked_for_during_a_write_does_not_hang(path):
    with (
        closing(OpenCampaign.open(path)) as campaign,
        campaign.writing() as file,
        pytest.raises(chevet.Refusal),
    ):
        file.copy_to(path.with_name("copy.chevet"))
    assert list(path.parent.iterdir()) == [path]


def test_names_that_mean_something_in_a_uri(tmp_path):
    create(path := tmp_path / "été #1 100%41 & co.chevet")
    assert list(tmp_path.iterdir()) == [path]


def test_a_windows_share_is_not_taken_for_a_host():
    assert disk.address_of(PureWindowsPath(r"\\nas\jdr\a.chevet")) == "file:////nas/jdr/a.chevet?mode=rw"
    assert disk.address_of(PureWindowsPath(r"C:\jdr\a.chevet")) == "file:///C:/jdr/a.chevet?mode=rw"


def test_a_file_refused_as_damaged_is_not_left_locked(path):
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as other:
        other.execute("UPDATE parts SET checksum = 0")
        with pytest.raises(chevet.Refusal) as kept:
            chevet.Campaign.open(path)
        other.execute("BEGIN EXCLUSIVE")
        assert kept.value.code == "damaged-file"
