"""Several processes on one file, and processes that are killed."""

import itertools
import os
import random
import signal
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial

import pytest

import chevet
from chevet.open_campaign import OpenCampaign
from chevet.storage import disk


def checked(path):
    """The campaign's world and its number of commands, once SQLite has found the file sound."""
    with closing(OpenCampaign.open(path)) as campaign:
        assert campaign.file.connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return campaign.world(), len(campaign.entries())


def lost_pv(world):
    return [900 - character.body.pv for character in world.characters]


def heal(path):
    with chevet.Campaign.open(path) as campaign:
        campaign.do("heal all 900")


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def test_two_processes_lose_none_of_each_others_commands(path, spawn):
    def strike(pipe):
        with chevet.Campaign.open(path) as campaign:
            pipe.send("ready")
            pipe.recv()
            for _ in range(25):
                campaign.do("damage all 1")
                first, second = campaign.state()["characters"].values()
                assert first["pv"] == second["pv"]

    heal(path)
    workers = [spawn(strike) for _ in range(2)]
    assert [pipe.recv() for _, pipe in workers] == ["ready"] * 2
    for _, pipe in workers:
        pipe.send("go")
    for process, _ in workers:
        process.join()
        assert process.exitcode == 0
    world, commands = checked(path)
    assert (lost_pv(world), commands) == ([50, 50], 54)


def test_of_several_processes_that_create_one_file_only_one_succeeds(tmp_path, spawn):
    def create(pipe):
        pipe.recv()
        try:
            chevet.Campaign.create("brigandyne", tmp_path / "new.chevet").close()
            pipe.send("created")
        except chevet.Refusal as refusal:
            pipe.send(refusal.code)

    pipes = [spawn(create)[1] for _ in range(3)]
    for pipe in pipes:
        pipe.send("go")
    assert sorted(pipe.recv() for pipe in pipes) == ["created", "file-exists", "file-exists"]


def test_a_kill_at_a_random_moment_loses_no_acknowledged_command(path, spawn):
    def strike_for_ever(pipe):
        with chevet.Campaign.open(path) as campaign:
            while True:
                campaign.do("damage all 1")
                pipe.send("saved")

    heal(path)
    chance, done = random.Random(7), 0
    for _ in range(20):
        process, pipe = spawn(strike_for_ever)
        acknowledged = [pipe.recv()]
        time.sleep(chance.uniform(0, 0.01))
        process.kill()
        process.join()
        with suppress(EOFError):
            while True:
                acknowledged.append(pipe.recv())
        world, commands = checked(path)
        assert commands - 4 - done in (len(acknowledged), len(acknowledged) + 1)
        done = commands - 4
        assert lost_pv(world) == [done, done]


@pytest.mark.parametrize("line", ["advance 3days", "undo", "correct 2"])
def test_a_kill_before_each_statement_leaves_the_command_undone(path, spawn, line):
    def play(pipe, fatal):
        campaign, counter = OpenCampaign.open(path), itertools.count()
        campaign.file.connection.set_trace_callback(lambda _: next(counter) == fatal and die())
        campaign.do(line)

    before = checked(path)
    for fatal in itertools.count():
        process, _ = spawn(play, fatal)
        process.join()
        if process.exitcode == 0:
            break
        assert (process.exitcode, checked(path)) == (-signal.SIGKILL, before)
    assert fatal > 5
    assert checked(path) != before


def test_a_kill_in_the_middle_of_a_commit_is_rolled_back(path, spawn):
    def die_when_the_file_grows(pipe):
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 8192,) * 2)
        OpenCampaign.open(path).do("add C pv=5 count=300")

    before = path.read_bytes()
    process, _ = spawn(die_when_the_file_grows)
    process.join()
    assert process.exitcode == -signal.SIGXFSZ
    assert path.read_bytes()[: len(before)] != before
    assert checked(path)[1] == 3
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_kill_during_new_leaves_no_half_made_campaign(tmp_path, spawn):
    def create(pipe):
        disk._take_name = lambda draft, path: die()
        OpenCampaign.create("brigandyne", tmp_path / "new.chevet")

    process, _ = spawn(create)
    process.join()
    assert (process.exitcode, list(tmp_path.glob("*.chevet"))) == (-signal.SIGKILL, [])
    OpenCampaign.create("brigandyne", tmp_path / "new.chevet").close()


def test_an_interruption_just_after_begin_does_not_leave_later_commands_unsaved(path, monkeypatch):
    class Interrupted(sqlite3.Connection):
        has_fired = False

        def execute(self, statement, *values):
            cursor = super().execute(statement, *values)
            if statement == "BEGIN IMMEDIATE" and not self.has_fired:
                self.has_fired = True
                raise KeyboardInterrupt
            return cursor

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Interrupted))
    with closing(OpenCampaign.open(path)) as campaign:
        with pytest.raises(KeyboardInterrupt):
            campaign.do("damage A 1")
        campaign.do("damage A 1")
    assert checked(path)[1] == 4


def test_commits_wait_for_the_disk(path):
    with closing(OpenCampaign.open(path)) as campaign:
        query = campaign.file.connection.execute
        assert [query(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "journal_mode")] == [
            3,
            "delete",
        ]
