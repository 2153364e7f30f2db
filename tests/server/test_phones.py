"""Letting phones in and out, and the address that they are given. A second loopback address is the Wi-Fi."""

import sys
from types import SimpleNamespace

import httpx
import pytest
from serving import talking
from websockets import ConnectionClosed

from chevet.server import network

WIFI = "127.0.0.2"
needs_wifi = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")


def adapters(monkeypatch, **found):
    listed = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in found.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: listed)


@pytest.fixture
def table(server, monkeypatch):
    monkeypatch.setattr(network, "EVERY_INTERFACE", WIFI)
    server.new_campaign("brigandyne", "c", ["add A pv=9"])
    server.seat_token("c", "A")
    return server


@needs_wifi
def test_phones_come_and_go_with_no_restart(table, monkeypatch):
    adapters(monkeypatch, wlan0=[WIFI])
    seating = table.ask("c", "seats")
    [place, _] = seating["places"]
    assert (seating["phones"], place["url"]) == (False, None)
    url = f"http://{WIFI}:{table.port}/seat/{place['token']}"
    for _ in range(2):
        with pytest.raises(httpx.ConnectError):
            httpx.get(url, trust_env=False, verify=False)
        assert table.ask("c", "phones", on=True)["places"][0]["url"] == url
        with talking(url.replace("/seat/", "/ui/seat/"), "seat", follow=True) as replies:
            assert next(replies)["view"]["who"] == "A"
            assert table.ask("c", "phones", on=False)["phones"] is False
            with pytest.raises(ConnectionClosed):
                next(replies)
    with table.client_for(table.token) as new_tab:
        assert new_tab.get("/c/c").status_code == 200


@needs_wifi
@pytest.mark.parametrize("wanted", [True, False])
def test_after_a_restart_the_gm_is_told_that_phones_are_out_until_he_decides(table, wanted):
    table.new_campaign("brigandyne", "no seats")
    assert not table.ask("c", "screen")["locked_out"]
    table.stop()
    table.start()
    assert [table.ask(name, "screen")["locked_out"] for name in ("c", "no seats")] == [True, False]
    table.ask("c", "phones", on=wanted)
    assert not table.ask("c", "screen")["locked_out"]


@needs_wifi
def test_a_seat_comes_back_after_a_restart_once_phones_are_in(table):
    url = f"http://{WIFI}:{table.port}/ui/seat/{table.seat_token('c', 'A')}"
    table.stop()
    table.start()
    with pytest.raises(ConnectionRefusedError), talking(url, "seat"):
        pass
    table.ask("c", "phones", on=True)
    with talking(url, "seat", follow=True) as replies:
        assert next(replies)["view"]["who"] == "A"


@needs_wifi
def test_a_port_that_cannot_be_opened_to_phones_leaves_the_gm_his_own(table):
    with network.socket.create_server((WIFI, table.port)):
        reply = table.client.post("/ui/c/c", json={"request": {"ask": "phones", "on": True}}).json()
    assert reply["refusal"]["code"] == "phones-refused" and table.ask("c", "seats")["phones"] is False
    with table.client_for(table.token) as new_tab:
        assert new_tab.get("/c/c").status_code == 200


@pytest.mark.parametrize(
    ("found", "likeliest"),
    [
        (
            {
                "lo": ["127.0.0.1"],
                "docker0": ["172.17.0.1"],
                "eth0": ["169.254.3.3", ("fe80::1", 0, 2), "10.0.0.4"],
            },
            ["10.0.0.4", "172.17.0.1"],
        ),
        (
            {
                "VirtualBox Host-Only Ethernet Adapter": ["192.168.56.1"],
                "Intel(R) Wi-Fi 6 AX201": ["10.0.0.4"],
            },
            ["10.0.0.4", "192.168.56.1"],
        ),
        (
            {"utun3": ["10.8.0.2"], "bridge100": ["192.168.64.1"], "en0": ["172.20.10.2"]},
            ["172.20.10.2", "192.168.64.1", "10.8.0.2"],
        ),
        ({"eth0": ["10.0.0.4"], "wlan0": ["192.168.1.20"]}, ["192.168.1.20", "10.0.0.4"]),
        ({"lo": ["127.0.0.1"]}, []),
    ],
)
def test_the_address_offered_first_is_not_a_vpns_or_a_virtual_machines(table, monkeypatch, found, likeliest):
    adapters(monkeypatch, **found)
    table.server.phones = True
    seating = table.ask("c", "seats")
    assert (seating["addresses"], seating["address"]) == (likeliest, next(iter(likeliest), None))
    for address in likeliest:
        assert f"//{address}:{table.port}/" in table.ask("c", "seats", address=address)["places"][0]["url"]
