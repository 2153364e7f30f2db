"""Starting Chevet, or opening the one that is running."""

import atexit
import os
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import filelock
import msgspec
import platformdirs
from msgspec import Struct

from chevet.app.library.campaigns import Library
from chevet.app.messages import Message
from chevet.app.requests.seats.seating import LetPhonesIn
from chevet.core.refusal import Refusal
from chevet.server.network import LOOPBACK, listen
from chevet.server.running import Server
from chevet.storage.faults import file_faults
from chevet.wording.words import Words

_SECONDS_TO_START = 30


class _Running(Struct):
    port: int
    file: str | None


def data_folder() -> Path:
    if chosen := os.environ.get("CHEVET_HOME"):
        return Path(chosen).expanduser()
    usual = platformdirs.user_data_path("chevet", appauthor=False)
    # The Microsoft Store's Python hides what it writes in AppData, and takes it along when it is removed.
    safe = Path.home() / "Saved Games" / "Chevet"
    return safe if sys.platform == "win32" and (safe.exists() or not usual.exists()) else usual


def serve(
    file: Path | None,
    *,
    port: int | None,
    lan: bool,
    browser: bool,
    language: str,
    language_was_asked: bool = False,
) -> None:
    """Serve until Ctrl+C or the screen's Quit. A port or a file of its own makes a second server."""
    words = Words(language)
    with closing(Library(data_folder(), file)) as library, ExitStack() as held:

        def announce(port: int, phrase: str) -> None:
            address = f"http://{LOOPBACK}:{port}/?token={library.keys.gm}"
            # Alone on standard output, for the programs that start Chevet.
            print(address, flush=True)
            print(words.say(phrase), file=sys.stderr, flush=True)
            if browser:
                _open_browser(address)

        guest, note = str(library.guest) if library.guest else None, library.folder / "running.json"
        # Two double clicks at once start one after the other, so that the second finds the first's port.
        with file_faults(str(note)), filelock.FileLock(library.folder / "starting.lock", _SECONDS_TO_START):
            other = _find_running(note, held)
            if other and port is None and guest in (None, other.file):
                if lan:
                    _let_phones_in(other.port, library.keys.gm)
                announce(other.port, "web.started.already")
                return
            listener = held.enter_context(listen(port, lan=lan))
            server = Server(library, language, listener, language_was_asked)
            if other is None:
                note.write_bytes(msgspec.json.encode(_Running(server.port, guest)))
        # uvicorn raises the signal again once it has stopped.
        with suppress(KeyboardInterrupt):
            server.run_until_stopped(
                lambda: announce(server.port, "web.started.lan" if lan else "web.started")
            )


def _find_running(note: Path, held: ExitStack) -> _Running | None:
    """The first server holds a lock, which the system frees however it ends. If none does, this one will."""
    try:
        held.enter_context(filelock.FileLock(note.with_suffix(".lock"), timeout=0))
    except filelock.Timeout:
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return msgspec.json.decode(note.read_bytes(), type=_Running)
    return None


def _let_phones_in(port: int, token: str) -> None:
    with closing(HTTPConnection(LOOPBACK, port, timeout=_SECONDS_TO_START)) as connection:
        body = msgspec.json.encode(Message(LetPhonesIn(True)))
        connection.request("POST", "/ui", body, {"Authorization": f"Bearer {token}"})
        if "view" not in msgspec.json.decode(connection.getresponse().read()):
            raise Refusal("phones-refused", port=str(port))


def _open_browser(address: str) -> None:
    # Some browsers do not return until they are closed. A second start waits a little, then ends.
    opening = threading.Thread(target=webbrowser.open, args=(address,), daemon=True)
    opening.start()
    atexit.register(opening.join, 5)
