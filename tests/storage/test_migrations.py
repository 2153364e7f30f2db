"""The migration runner, with migrations invented for the purpose."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

import chevet
from chevet.storage import schema


@pytest.fixture(autouse=True)
def at_version_1(monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", ())


def add_notes(connection):
    connection.execute("CREATE TABLE notes (text)")


def add_a_note(connection):
    connection.execute("INSERT INTO notes VALUES ('once')")


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return [row[0] for row in connection.execute(statement)]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump()), query(path, "PRAGMA user_version")


def test_an_old_file_is_backed_up_then_taken_through_each_version_once(path, monkeypatch):
    before, backup = dump(path), path.with_name("hiver.chevet.v1.bak")
    monkeypatch.setattr(schema, "MIGRATIONS", (add_notes, add_a_note))
    for _ in range(2):
        with chevet.Campaign.open(path) as campaign:
            campaign.do("undo")
    assert (query(path, "PRAGMA user_version"), query(path, "SELECT text FROM notes")) == ([3], ["once"])
    assert (dump(backup), sorted(path.parent.iterdir())) == (before, [path, backup])


def test_only_the_missing_migrations_run(path, monkeypatch):
    for migrations in ((add_notes,), (add_notes, add_a_note)):
        monkeypatch.setattr(schema, "MIGRATIONS", migrations)
        chevet.Campaign.open(path).close()
    assert query(path.with_name("hiver.chevet.v2.bak"), "SELECT text FROM notes") == []
    assert query(path, "SELECT text FROM notes") == ["once"]


def test_an_earlier_backup_is_kept(path, monkeypatch):
    (earlier := path.with_name("hiver.chevet.v1.bak")).write_bytes(b"precious")
    before = dump(path)
    monkeypatch.setattr(schema, "MIGRATIONS", (add_notes,))
    chevet.Campaign.open(path).close()
    assert (earlier.read_bytes(), dump(path.with_name("hiver.chevet.v1-2.bak"))) == (b"precious", before)


def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    before = path.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (add_notes, add_notes))
    with pytest.raises(chevet.Refusal):
        chevet.Campaign.open(path)
    assert path.read_bytes() == before


def test_a_migration_that_is_killed_changes_nothing(path, monkeypatch, spawn):
    before = dump(path)
    monkeypatch.setattr(schema, "MIGRATIONS", (add_notes, lambda _: os.kill(os.getpid(), signal.SIGKILL)))
    process, _ = spawn(lambda pipe: chevet.Campaign.open(path))
    process.join()
    assert (process.exitcode, dump(path)) == (-signal.SIGKILL, before)


def test_a_truncated_old_file_is_not_migrated(path, monkeypatch):
    path.write_bytes(before := path.read_bytes()[:-1])
    monkeypatch.setattr(schema, "MIGRATIONS", (add_notes,))
    with pytest.raises(chevet.Refusal, match="abîmé"):
        chevet.Campaign.open(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_processes_that_open_an_old_file_together_migrate_it_once(path, monkeypatch, spawn):
    def open_it(pipe):
        pipe.recv()
        chevet.Campaign.open(path).close()
        pipe.send("opened")

    before = dump(path)
    monkeypatch.setattr(schema, "MIGRATIONS", (add_notes, add_a_note))
    pipes = [spawn(open_it)[1] for _ in range(3)]
    for pipe in pipes:
        pipe.send("go")
    assert [pipe.recv() for pipe in pipes] == ["opened"] * 3
    assert query(path, "SELECT text FROM notes") == ["once"]
    assert [dump(backup) for backup in path.parent.glob("*.bak")] == [before]
