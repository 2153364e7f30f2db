"""WebKit, the engine of Safari and of every iPad, through the few WebDriver calls that a test needs."""

import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

PROGRAMS = ("xvfb-run", "WebKitWebDriver")
PATIENCE_SECONDS = 120
# Scripts see the shell as `document`, and the screen in its frame as `screen`.
PRELUDE = """const screen = document.querySelector("iframe")?.contentDocument;
const all = (selector) =>
  [document, screen].flatMap((part) => [...(part?.querySelectorAll(selector) ?? [])]);"""


def until(look):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return found


class WebKit:
    def __init__(self, client):
        self._client, self._session = client, "/session"
        self._session += "/" + self.ask("", capabilities={})["sessionId"]

    def ask(self, path, **body):
        response = self._client.post(self._session + path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def run(self, script, *args):
        return self.ask("/execute/sync", script=PRELUDE + script, args=args)

    def text(self):
        return self.run('return all("body").map((body) => body.innerText).join(" ").replace(/\\s+/g, " ")')

    def shows(self, text):
        assert until(lambda: text in self.text()), self.text()

    def press(self, label):
        script = """const [label] = arguments;
        const found = all("button, a").find((one) => one.innerText.trim().startsWith(label));
        found?.click(); return Boolean(found);"""
        assert until(lambda: self.run(script, label)), self.text()

    def send(self, line):
        script = """const [field] = all("[placeholder^='Pour aller vite']");
        field.value = arguments[0]; field.dispatchEvent(new Event("input", { bubbles: true }));"""
        self.run(script, line)
        self.press("Exécuter")


@contextmanager
def started_webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("DATA", "CACHE", "CONFIG")}
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    driver = subprocess.Popen(command, env=os.environ | folders, start_new_session=True)

    def is_ready():
        with suppress(httpx.TransportError):
            return client.get("/status").is_success

    try:
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False
        ) as client:
            assert until(is_ready)
            yield WebKit(client)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()
