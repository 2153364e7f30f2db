"""Starting and stopping, in a process of its own where signals matter."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import filelock
import httpx
import pytest
from serving import Running, following

import chevet
from chevet.app.library.campaigns import Library
from chevet.app.library.keys import Keys
from chevet.core.refusal import Refusal
from chevet.server import network, start
from chevet.wording.words import Words


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process there")
def test_serve_a_file_then_ctrl_c_with_a_stream_open(tmp_path):
    chevet.Campaign.create("brigandyne", tmp_path / "hiver.chevet").close()
    command = [sys.executable, "-m", "chevet", "serve", "hiver.chevet", "--port", "0", "--no-browser"]
    environment = os.environ | {"CHEVET_HOME": str(tmp_path / "home")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    # A shell's background jobs ignore Ctrl+C, and their children inherit that.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as process:
        signal.signal(signal.SIGINT, handler)
        try:
            address = re.fullmatch(
                r"(http://127\.0\.0\.1:\d+)/\?token=[\w-]{20,}\n", process.stdout.readline()
            )
            with httpx.Client(base_url=address[1], trust_env=False, timeout=30) as browser:
                assert browser.get(address[0].strip(), follow_redirects=True).url.path == "/c/hiver"
                with following(browser, "/api/campaigns/hiver/events") as states:
                    assert next(states)["game"] == "brigandyne"
                    process.send_signal(signal.SIGINT)
                    assert list(states) == []
            said = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert process.returncode == 0 and len(said.splitlines()) == 1, said


def test_the_browser_is_opened_on_the_printed_address(tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.setenv("CHEVET_HOME", str(tmp_path))
    monkeypatch.setattr(
        start, "Server", lambda *_: SimpleNamespace(port=1, run_until_stopped=lambda ready: ready())
    )
    monkeypatch.setattr(start, "_open_browser", opened.append)
    start.serve(None, port=0, lan=False, browser=True, language="fr")
    assert opened == capsys.readouterr().out.split()
    start.serve(None, port=0, lan=False, browser=False, language="fr")
    assert len(opened) == 1


def test_a_busy_usual_port_gets_another(busy_port, monkeypatch):
    monkeypatch.setattr(network, "USUAL_PORTS", (busy_port, 0))
    with network.listen(None, lan=False) as listener:
        host, port = listener.getsockname()
    assert host == "127.0.0.1" and port != busy_port


def test_a_port_that_was_asked_for_and_cannot_be_had_is_explained(busy_port):
    for port, code in [(busy_port, "port-busy"), (70_000, "port-refused")]:
        with pytest.raises(Refusal, match=code) as refused:
            network.listen(port, lan=False)
        assert str(port) in Words("fr").explain(refused.value)


def test_only_lan_listens_beyond_loopback(monkeypatch):
    monkeypatch.setattr(network, "_listen", lambda host, port: host)
    assert [network.listen(None, lan=lan) for lan in (False, True)] == ["127.0.0.1", "0.0.0.0"]


def test_a_missing_file_is_refused_at_the_start(tmp_path):
    with pytest.raises(Refusal, match="no-file"):
        Library(tmp_path, tmp_path / "none.chevet")


def test_a_served_file_is_renamed_where_it_is_and_never_discarded(tmp_path):
    chevet.Campaign.create("brigandyne", tmp_path / "hiver.chevet").close()
    library = Library(tmp_path / "home", tmp_path / "hiver.chevet")
    library.rename("hiver", "été")
    assert library.room("été").path.samefile(tmp_path / "été.chevet")
    with pytest.raises(Refusal, match="not-in-folder"):
        library.discard("été")
    library.close()


def test_a_request_that_a_renaming_overtakes_is_refused(tmp_path):
    chevet.Campaign.create("brigandyne", tmp_path / "c.chevet").close()
    library = Library(tmp_path)
    room = library.room("c")
    library.rename("c", "d")
    with pytest.raises(Refusal, match="stale"):
        room.view("state", dict)


def test_the_keys_are_private_and_shared_by_servers_of_one_folder(tmp_path):
    path = tmp_path / "keys.json"
    one, other = Keys(path), Keys(path)
    seat = one.grant(tmp_path / "c.chevet", "A")
    assert other.is_gm(one.gm) and other.seat(seat.token) == seat
    other.revoke(tmp_path / "c.chevet")
    assert one.seat(seat.token) is None
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0
    path.write_bytes(b"{")
    with pytest.raises(Refusal, match="damaged-keys"):
        Keys(path)


def start_chevet(home, *arguments):
    command = [sys.executable, "-m", "chevet", "--lang", "en", "serve", "--no-browser", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, env=os.environ | {"CHEVET_HOME": str(home)}, **pipes)


def test_a_second_start_opens_the_running_one_until_it_quits(tmp_path):
    # What a Chevet that was killed leaves behind.
    (tmp_path / "running.json").write_text('{"port": 1, "file": null}', encoding="utf-8")
    with start_chevet(tmp_path, "--port", "0") as first:
        try:
            address = first.stdout.readline()
            with start_chevet(tmp_path) as second:
                try:
                    printed, said = second.communicate(timeout=60)
                finally:
                    second.kill()
            assert (printed, second.returncode) == (address, 0) and "already running" in said
            url, token = address.strip().split("/?token=")
            with httpx.Client(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as browser:
                assert browser.post(f"{url}/ui", json={"request": {"ask": "quit"}}).json() == {"view": None}
            assert first.wait(30) == 0
        finally:
            first.kill()


def test_a_second_start_with_lan_lets_phones_into_the_running_one(server, monkeypatch, capsys):
    wishes = []
    monkeypatch.setenv("CHEVET_HOME", str(server.folder))
    monkeypatch.setattr(server.server, "let_phones_in", wishes.append)
    (server.folder / "running.json").write_text(f'{{"port": {server.port}, "file": null}}', encoding="utf-8")
    with filelock.FileLock(server.folder / "running.lock"):
        start.serve(None, port=None, lan=True, browser=False, language="fr")
    assert (wishes, capsys.readouterr().out) == ([True], f"{server.url}/?token={server.token}\n")


def test_on_windows_new_campaigns_stay_out_of_appdata_and_old_ones_are_still_found(tmp_path, monkeypatch):
    appdata, saved_games = tmp_path / "AppData" / "chevet", tmp_path / "Saved Games" / "Chevet"
    monkeypatch.delenv("CHEVET_HOME", raising=False)
    monkeypatch.setattr(start, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(start.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(start.platformdirs, "user_data_path", lambda *_, **__: appdata)
    assert start.data_folder() == saved_games
    appdata.mkdir(parents=True)
    assert start.data_folder() == appdata
    saved_games.mkdir(parents=True)
    assert start.data_folder() == saved_games


def test_the_server_runs_on_the_selector_loop_whatever_the_systems_default(tmp_path, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("the default loop"))
    running = Running(tmp_path)
    assert running.ask(None, "shelf")["campaigns"] == []
    running.stop()
