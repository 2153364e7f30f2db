"""The one-file page, played as a GM does. Its screens are in a frame, under the line about storage."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

START_MS = 60_000


class Tab:
    def __init__(self, page):
        self.page, self.screen = page, page.frame_locator("iframe")
        self.bar, self.notice = page.locator("#bar"), page.locator("#notice")
        self.drawer = self.screen.locator(".drawer")

    @classmethod
    def open(cls, context, address):
        tab = cls(context.new_page())
        tab.page.goto(address)
        return tab.started()

    def started(self):
        expect(self.screen.locator("main")).to_be_visible(timeout=START_MS)
        return self

    def reload(self):
        self.page.reload()
        return self.started()

    def press(self, label, where=None):
        (where or self.screen).get_by_role("button", name=re.compile(f"^{label}")).first.click()

    def card(self, name):
        return self.screen.get_by_role("article", name=name, exact=True)

    def shows(self, name, pv):
        expect(self.card(name)).to_contain_text(re.compile(rf"(?<!\d){pv}\s*/\d+"), use_inner_text=True)

    def send(self, line):
        field = self.screen.get_by_placeholder(re.compile("^Pour aller vite"))
        field.fill(line)
        self.press("Exécuter")
        return field

    def do(self, *lines):
        for line in lines:
            field = self.send(line)
            expect(self.screen.locator(".command-bar[aria-busy]")).to_have_count(0)
            expect(field).to_have_value("")

    def demo(self, game):
        self.press(f"Démo {game}")
        expect(self.screen.get_by_role("article").first).to_be_visible()
        return self

    def menu(self, entry):
        self.press("Menu")
        self.press(entry, self.drawer)

    def go_home(self):
        self.press("Menu")
        self.screen.get_by_role("link", name="Toutes les campagnes").first.click()
        expect(self.screen.get_by_role("heading", name="Nouvelle campagne")).to_be_visible()

    def restore(self, path):
        self.screen.locator("input[type=file]").set_input_files(path)

    def enter(self, name):
        self.screen.get_by_role("link", name=re.compile(f"^Ouvrir ?{re.escape(name)}$")).click()
        expect(self.screen.get_by_role("article").first).to_be_visible()

    def download(self, label, where=None):
        with self.page.expect_download() as started:
            self.press(label, where)
        return started.value.suggested_filename, Path(started.value.path())


@contextmanager
def watched(context):
    """A console error or a request to the network fails the test."""
    faults = context.faults = []
    context.set_default_timeout(15_000)
    context.on("console", lambda said: said.type == "error" and faults.append(said.text[:2000]))
    context.on("weberror", lambda fault: faults.append(fault.error.stack or fault.error.message))
    local = ("file:", "data:", "blob:", "http://127.0.0.1:")
    context.on("request", lambda asked: asked.url.startswith(local) or faults.append(asked.url))
    try:
        yield context
    finally:
        context.close()
    assert not faults, faults


@contextmanager
def static_host(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()
