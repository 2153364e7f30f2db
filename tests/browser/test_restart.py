"""What the GM is told when Chevet stops and starts again."""

from playwright.sync_api import expect

from chevet.server import network


def test_the_screen_says_that_chevet_is_back_and_lets_phones_in_with_one_tap(gm, server, monkeypatch):
    monkeypatch.setattr(network, "EVERY_INTERFACE", network.LOOPBACK)
    path = server.new_campaign("brigandyne", "c", ["add Aubin pv=9"])
    server.seat_token("c", "Aubin")
    gm.expected_errors += ["ERR_CONNECTION_REFUSED", "WebSocket"]
    gm.goto(path)
    line = gm.get_by_placeholder("Pour aller vite")
    line.fill("damage Aubin 2")
    server.stop()
    gm.get_by_role("button", name="Exécuter").click()
    expect(gm.get_by_text("Chevet ne répond pas")).to_be_visible()

    server.start()
    expect(gm.get_by_text("Chevet répond de nouveau")).to_be_visible()
    expect(gm.get_by_text("Chevet ne répond pas")).to_have_count(0)
    gm.get_by_role("button", name="Rouvrir l’accès").click()
    expect(gm.get_by_text("n’y ont plus accès")).to_have_count(0)
    assert server.server.phones


def test_the_home_page_says_so_too(gm, server):
    gm.expected_errors += ["ERR_CONNECTION_REFUSED", "WebSocket"]
    gm.goto("/")
    gm.get_by_label("Nom de la campagne").fill("Col")
    server.stop()
    gm.get_by_role("button", name="Créer la campagne").click()
    expect(gm.get_by_text("Chevet ne répond pas")).to_be_visible()
    server.start()
    expect(gm.get_by_text("Chevet répond de nouveau")).to_be_visible()
