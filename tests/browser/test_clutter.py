"""The screen stays plain: few buttons, a whole fight in view, and nothing said four times."""

import pytest
from crowding import FIGHTS, above_the_cards, broken_words, out_of_view, tiny_targets
from playwright.sync_api import expect
from tapping import NAME, PARTY, Table

from chevet.server import network

SIZES = [(1366, 768), (820, 1180), (360, 740)]


def labels(table):
    return table.top.get_by_role("button").all_inner_texts()


def test_twelve_buttons_at_most_whatever_goes_on(server, gm, monkeypatch):
    monkeypatch.setattr(network, "EVERY_INTERFACE", network.LOOPBACK)
    table = Table(server, gm)

    def check():
        for width, height in SIZES:
            gm.set_viewport_size({"width": width, "height": height})
            found = above_the_cards(gm)
            assert 3 < len(found) <= 12, found

    check()
    for lines in (
        ["apply Côme pneumonie save=no", "drink Aubin biere"],
        ["apply party grand-froid", "set party pv=1", "advance 3days", "dice 50 50", "note Aubin x", "undo"],
        ["set Aubin rolls=manual pv=9", "combat start", "test Aubin END"],
    ):
        table.behind_the_scenes(*lines)
        expect(gm.locator(".notice").first).to_be_visible()
        check()

    gm.expected_errors += ["ERR_CONNECTION_REFUSED", "WebSocket"]
    server.seat_token(NAME, "Aubin")
    server.stop()
    server.start()
    expect(gm.get_by_role("button", name="Rouvrir l’accès")).to_be_visible()
    check()


def test_the_bar_follows_the_moment(server, gm):
    table = Table(server, gm)
    assert {"Voyage", "Combat", "Autre durée"} <= set(labels(table))
    assert not {"Peur", "Tournée", "Chute", "Médecin", "Rétablir"} & set(labels(table))
    table.behind_the_scenes("apply Côme pneumonie save=no")
    assert "Médecin" in labels(table)
    table.behind_the_scenes("combat start")
    assert {"Tour suivant", "Peur", "Effet", "Test"} <= set(labels(table))
    assert not {"Voyage", "Médecin"} & set(labels(table))
    undo = table.top.get_by_role("button", name="Annuler")
    place = undo.bounding_box()
    table.send(table.top, "Annuler")
    assert ("Rétablir" in labels(table), undo.bounding_box()) == (True, place)


def test_pins_are_kept_in_their_campaign(server, gm):
    table = Table(server, gm)
    table.tap(table.toolbar, "Épingler")
    for label in ("Tournée", "Règles", "+1 jour", "Chute", "Peur", "Coup", "Guérison"):
        table.tap(table.drawer, label)
    expect(gm.locator(".toast")).to_contain_text("6 boutons au plus")
    table.send(table.drawer, "Garder ces boutons")
    gm.evaluate("localStorage.clear()")
    gm.reload()
    table.settle()
    assert {"Tournée", "Règles", "+1 jour", "Chute", "Peur", "Coup"} <= {
        " ".join(one.split()) for one in labels(table)
    }
    assert len(above_the_cards(gm)) == 12
    table.behind_the_scenes("combat start")
    assert {"Tour suivant", "Tournée"} <= set(labels(table))
    gm.goto(server.new_campaign("brigandyne", "Autre", PARTY))
    expect(table.card("Aubin")).to_be_visible()
    assert "Tournée" not in labels(table)


@pytest.mark.parametrize("game", FIGHTS)
def test_a_whole_fight_stays_in_view(server, gm, game):
    table = Table(server, gm, FIGHTS[game], game)
    expect(gm.get_by_role("article")).to_have_count(10)
    assert not out_of_view(gm)
    table.tap(table.card("Bandit-6"), "Coup")
    for width, height in SIZES[:2]:
        gm.set_viewport_size({"width": width, "height": height})
        assert not out_of_view(gm)
        expect(table.drawer.locator(".who")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("game", FIGHTS)
def test_no_word_is_broken_and_no_target_is_tiny(server, gm, game):
    table = Table(server, gm, [*FIGHTS[game], "combat end", "remind 1h Torche"], game)
    for label in ("Plus", "Voyage", "État, toxine", "Fiche", "Test", "Autre durée"):
        table.tap(table.toolbar, label)
        expect(table.drawer.locator(".drawer-body button").first).to_be_visible()
        for width, height in SIZES:
            gm.set_viewport_size({"width": width, "height": height})
            assert (broken_words(gm), tiny_targets(gm)) == ([], []), (label, width)
        gm.set_viewport_size({"width": 1366, "height": 768})


def test_what_is_true_of_the_whole_party_is_said_once(server, gm):
    heroes = "add Ilyas,Maëlle,Nour pv=30 robustesse=9 move=10 temperature=50"
    table = Table(server, gm, [heroes], "guerre-astrale")
    expect(gm.locator(".party").get_by_text("un jet par heure")).to_have_count(1)
    expect(gm.locator(".shared")).to_contain_text("Température 50")
    expect(table.card("Nour")).not_to_contain_text("50")
    table.behind_the_scenes("set Nour temperature=20")
    expect(gm.locator(".shared")).to_have_count(0)
    expect(table.card("Ilyas")).to_contain_text("un jet par heure")


def test_a_test_offers_only_what_a_roll_can_bring(server, gm):
    table = Table(server, gm)
    table.tap(table.toolbar, "Test")
    others = table.drawer.locator("select.chip").first
    expect(others).to_contain_text("Chute")
    expect(others).not_to_contain_text("Acheter")
    assert others.locator("option").count() <= 9
