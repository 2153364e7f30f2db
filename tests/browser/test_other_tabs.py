"""A tab that is left open while another renames, discards or quits."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def screen(gm, server):
    gm.goto(server.new_campaign("brigandyne", "Hiver", ["add Aubin pv=14"]))
    expect(gm.get_by_role("article", name="Aubin")).to_be_visible()
    return gm


def home_tab(gm):
    tab = gm.context.new_page()
    tab.goto("/")
    expect(tab.get_by_role("link", name="Ouvrir Hiver")).to_be_visible()
    return tab


def test_the_screen_follows_a_rename_and_a_stale_backup_says_why_it_failed(screen, server):
    home = home_tab(screen)
    server.ask(None, "rename-campaign", name="Hiver", to="Printemps")
    expect(screen).to_have_title(re.compile("Printemps"))
    home.get_by_role("button", name="Sauvegarder").click()
    expect(home.locator(".toast")).to_contain_text("Hiver")
    expect(home.get_by_role("link", name="Ouvrir Printemps")).to_be_visible()


def test_discarding_warns_of_the_seats_and_ends_the_screen(screen, server):
    server.seat_url("Hiver", "Aubin")
    home = home_tab(screen)
    home.get_by_role("button", name="Jeter").click()
    expect(home.get_by_text("(1) seront retirées")).to_be_visible()
    home.locator("form").get_by_role("button", name="Jeter").click()
    expect(screen.get_by_role("alert")).to_contain_text("jetée")
    expect(screen.get_by_role("alert").get_by_role("link")).to_be_visible()


def test_the_tvs_language_is_not_the_gms(screen, server):
    tv = screen.context.new_page()
    tv.goto(server.seat_url("Hiver", ""))
    tv.get_by_role("link", name="English").click()
    expect(tv.get_by_role("heading", name="The party")).to_be_visible()
    server.do("Hiver", "damage Aubin 3")
    expect(screen.locator(".story")).to_contain_text("Aubin perd 3 PV")
    screen.reload()
    expect(screen.locator(".story")).to_contain_text("Aubin perd 3 PV")


def test_quitting_asks_first_and_says_that_it_is_done(gm, server, monkeypatch):
    asked = []
    monkeypatch.setattr(server.server, "quit", lambda: asked.append("quit"))
    gm.goto("/")
    gm.get_by_role("button", name="Quitter Chevet").click()
    assert not asked
    gm.get_by_role("dialog").get_by_role("button", name="Quitter Chevet").click()
    expect(gm.get_by_role("heading", name="Chevet est arrêté")).to_be_visible()
    monkeypatch.undo()
    assert asked == ["quit"]


def test_a_tv_that_is_told_of_a_rename_never_goes_to_the_gms_screen(screen, server):
    """A seat is told so when the rename falls between its admission and its view."""
    tv, unsent = screen.context.new_page(), ['{"moved": "Printemps"}']
    tv.route_web_socket("**", lambda line: line.send(unsent.pop()) if unsent else line.connect_to_server())
    address = server.seat_url("Hiver", "")
    tv.goto(address, wait_until="commit")
    expect(tv.locator("main.tv header")).to_contain_text("Hiver")
    expect(tv).to_have_url(address)
