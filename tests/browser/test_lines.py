"""What a screen does when its line to the server is bad, shared or cut."""

import io
import socket
import threading
from contextlib import closing, suppress

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from serving import is_play

from chevet.server import network

PARTY = ["add Aubin pv=14 END=45 rolls=manual", "add Berthe pv=11"]
SEND = (
    "async (line) => (await import('/static/ui/transport.js')).send(line).then(() => 'done', (no) => no.code)"
)


class Wifi:
    """A proxy on loopback. Once it goes silent, its connections stay open and never carry anything again."""

    def __init__(self, port):
        self._listener, self._port = socket.create_server(("127.0.0.1", 0)), port
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets, self._dead, self.silent = [], set(), False
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self):
        self.silent = True
        self._dead.update(self._sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                if self.silent:
                    self._dead.update((near, far))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._forward, args=ends, daemon=True).start()

    def _forward(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    target.sendall(data)
            if source not in self._dead:
                target.shutdown(socket.SHUT_WR)

    def close(self):
        for one in (self._listener, *self._sockets):
            with suppress(OSError), one:
                one.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def path(server):
    return server.new_campaign("brigandyne", "c", PARTY)


@pytest.fixture
def wifi(server, phone, path):
    """Aubin's phone is open behind it, with a clock that the test moves."""
    with closing(Wifi(server.port)) as proxy:
        phone.expected_errors.append("WebSocket|ERR_")
        phone.origins.append(proxy.url)
        phone.clock.install()
        phone.goto(f"{proxy.url}/seat/{server.seat_token('c', 'Aubin')}")
        expect(phone.locator(".own .pv")).to_contain_text("14 / 14")
        yield proxy


def lose_the_line(phone, wifi):
    wifi.go_silent()
    phone.clock.run_for(10_500)
    expect(phone.get_by_text("Connexion perdue")).to_be_visible()


def test_a_phone_notices_a_silent_line_and_catches_up(server, phone, wifi):
    lose_the_line(phone, wifi)
    server.do("c", "damage Aubin 5")
    wifi.silent = False
    expect(phone.locator(".own .pv")).to_contain_text("9 / 14")
    expect(phone.get_by_text("Connexion perdue")).to_be_hidden()


def test_a_phone_revoked_while_its_line_was_silent_learns_nothing_more(server, phone, wifi):
    lose_the_line(phone, wifi)
    server.ask("c", "revoke-seat", id=server.ask("c", "seats")["places"][0]["id"])
    server.do("c", "damage Aubin 5")
    wifi.silent = False
    expect(phone.get_by_text("Cette place a été retirée")).to_be_visible()
    expect(phone.get_by_text("PV")).to_have_count(0)


def test_a_die_sent_into_a_silent_line_arrives_when_it_comes_back(server, phone, wifi):
    server.do("c", "test Aubin END")
    phone.get_by_label("Votre dé").fill("38")
    wifi.go_silent()
    with phone.expect_request("**/ui/seat/**"):
        phone.keyboard.press("Enter")
    wifi.silent = False
    phone.clock.run_for(10_500)
    expect(phone.locator("#story")).to_contain_text("38")


def test_a_hit_whose_reply_was_lost_counts_once_when_tapped_again(server, gm, path):
    def lose_reply(route):
        if losing and is_play(route):
            route.fetch()
            route.abort()
        else:
            route.continue_()

    gm.expected_errors.append("ERR_FAILED")
    losing = True
    gm.route("**/ui/c/c?*", lose_reply)
    gm.goto(path)
    assert gm.evaluate(SEND, "damage Berthe 2") == "offline"
    losing = False
    for pv in (9, 7):
        assert gm.evaluate(SEND, "damage Berthe 2") == "done"
        assert server.state("c")["characters"]["Berthe"]["pv"] == pv


def test_eight_tabs_all_follow_a_hit_a_renaming_and_a_discarding(server, gm, path):
    tabs = [gm, *(gm.context.new_page() for _ in range(7))]
    for tab in tabs:
        tab.goto(path)
        expect(tab.get_by_text("Berthe").first).to_be_visible()
    assert tabs[-1].evaluate(SEND, "rename Berthe Bertille") == "done"
    for tab in tabs:
        expect(tab.get_by_text("Bertille").first).to_be_visible()
    for tab in tabs[1:]:
        tab.close()
    server.ask(None, "rename-campaign", name="c", to="Dégel")
    expect(gm).to_have_title("Dégel · Chevet")
    expect(gm.get_by_text("Bertille").first).to_be_visible()
    server.ask(None, "discard-campaign", name="Dégel")
    expect(gm.get_by_text("vient d’être jetée")).to_be_visible()


def test_each_qr_code_decodes_to_its_seat_at_the_chosen_address(server, phone, path, monkeypatch):
    addresses = ["192.168.1.20", "10.0.0.4"]
    monkeypatch.setattr(network, "lan_addresses", lambda: addresses)
    server.server.phones = True
    tokens = [server.seat_token("c", who) for who in ("Aubin", "Berthe", "")]
    for address in addresses:
        for place, token in zip(server.ask("c", "seats", address=address)["places"], tokens, strict=True):
            phone.set_content(f'<img width="240" src="{place["qr"]}">')
            [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(phone.screenshot())))
            assert code.text == f"http://{address}:{server.port}/seat/{token}"
