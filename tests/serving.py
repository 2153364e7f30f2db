"""A real server on loopback, in a thread, for the web and browser tests."""

import json
import threading
from contextlib import contextmanager
from urllib.parse import quote

import httpx
from calling import message, patched, view_in, write_campaign
from websockets.sync.client import connect

from chevet.app.library.campaigns import Library
from chevet.server.network import listen
from chevet.server.running import Server
from chevet.views.viewer import find_viewer


@contextmanager
def following(client, path):
    """The messages of an event stream, as data."""
    with client.stream("GET", path) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        lines = (line for line in response.iter_lines() if line and not line.startswith(":"))
        yield (json.loads(line.removeprefix("data: ")) for line in lines)


@contextmanager
def talking(url, ask, token=None, *, follow=False, origin=None, **params):
    """The messages of a page's socket, as data, without the heartbeats."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    address = url.replace("http", "ws", 1) + "?follow=1" * follow
    with connect(address, additional_headers=headers, origin=origin, proxy=None) as socket:
        socket.send(message(ask, **params))
        yield (reply for reply in map(json.loads, socket) if reply)


def views(replies):
    for reply in replies:
        if "refusal" in reply:
            return
        if "view" in reply:
            view = reply["view"]
        for edit in reply.get("patch", []):
            view = patched(view, *edit)
        yield view


def is_play(response):
    """For Playwright: the answer to a page's command."""
    return '"ask":"play"' in (response.request.post_data or "")


class Running:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.start()

    def start(self):
        """Again on the same port, after `stop`."""
        listener, ready = listen(self.port, lan=False), threading.Event()
        self.port = listener.getsockname()[1]
        self.library = Library(self.folder)
        self.server = Server(self.library, "fr", listener)
        self.url, self.token = f"http://127.0.0.1:{self.port}", self.library.keys.gm
        self.app = self.server.config.app
        self._thread = threading.Thread(target=self.server.run_until_stopped, args=(ready.set,), daemon=True)
        self._thread.start()
        assert ready.wait(30)
        self.client = self.client_for(self.token)

    def stop(self):
        self.client.close()
        self.server.quit()
        self._thread.join(30)
        assert not self._thread.is_alive()
        self.library.close()

    def client_for(self, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP: loading the certificate store would be most of a test's time.
        return httpx.Client(base_url=self.url, headers=headers, timeout=30, trust_env=False, verify=False)

    def new_campaign(self, game, name, lines=(), seed=1):
        """Gives the path of its page."""
        write_campaign(self.folder / f"{name}.chevet", game, lines, seed)
        return f"/c/{quote(name, safe='')}"

    def ask(self, name, ask, /, **params):
        """As the GM's screen of that campaign, or with None as the home page."""
        path = "/ui" if name is None else f"/ui/c/{quote(name, safe='')}"
        return view_in(self.client.post(path, content=message(ask, **params)).raise_for_status().json())

    def do(self, name, *lines):
        """Play lines as the GM; gives the last answer."""
        for line in lines:
            response = self.client.post(
                f"/api/campaigns/{quote(name, safe='')}/commands", json={"line": line}
            )
            assert response.status_code == 200, response.text
        return response.json()

    def state(self, name):
        return self.client.get(f"/api/campaigns/{quote(name, safe='')}/state").json()

    def seat_token(self, name, who):
        """`who` is "" for the TV."""
        library = self.library
        viewer = find_viewer(library.room(name).campaign.world(), who)
        return library.keys.grant(library.path(name), viewer).token

    def seat_url(self, name, who):
        return f"{self.url}/seat/{self.seat_token(name, who)}"
