"""A real server on loopback, in a thread, for the web and browser tests."""

import json
import threading
from contextlib import closing, contextmanager
from urllib.parse import quote

import httpx

from chevet.open_campaign import OpenCampaign
from chevet.views.viewer import find_viewer
from chevet.web.access import Site
from chevet.web.library import Library
from chevet.web.network import listen
from chevet.web.server import Server


@contextmanager
def following(client, path):
    """The messages of an event stream, as data."""
    with client.stream("GET", path) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        lines = (line for line in response.iter_lines() if line and not line.startswith(":"))
        yield (json.loads(line.removeprefix("data: ")) for line in lines)


class Running:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.start()

    def start(self):
        """Again on the same port, after `stop`."""
        listener, ready = listen(self.port, lan=False), threading.Event()
        self.port = listener.getsockname()[1]
        self.site = Site(Library(self.folder), "fr", self.port, lan=False)
        self.url, self.token = f"http://127.0.0.1:{self.port}", self.site.library.keys.gm
        self._server = Server(self.site, ready.set)
        self.app = self._server.config.app.app
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        assert ready.wait(30)
        self.client = self.client_for(self.token)

    def stop(self):
        self.client.close()
        self._server.should_exit = True
        self._thread.join(30)
        assert not self._thread.is_alive()
        self.site.library.close()

    def client_for(self, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP: loading the certificate store would be most of a test's time.
        return httpx.Client(base_url=self.url, headers=headers, timeout=30, trust_env=False, verify=False)

    def new_campaign(self, game, name, lines=(), seed=1):
        """Gives the path of its page."""
        with closing(OpenCampaign.create(game, seed=seed)) as campaign:
            for line in lines:
                campaign.do(line)
            campaign.file.copy_to(self.folder / f"{name}.chevet")
        return f"/c/{quote(name, safe='')}"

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
        library = self.site.library
        viewer = find_viewer(library.room(name).campaign.world(), who)
        return library.keys.grant(library.path(name), viewer).token

    def seat_url(self, name, who):
        return f"{self.url}/seat/{self.seat_token(name, who)}"
