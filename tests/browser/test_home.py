"""The home page, in Chromium."""

import re

import pytest
from fingers import small_targets
from playwright.sync_api import expect


def button(scope, name):
    return scope.get_by_role("button", name=name)


def test_a_campaigns_life(gm, server, tmp_path):
    gm.context.clear_cookies()
    gm.goto(f"/?token={server.token}")
    expect(gm).to_have_url(f"{server.url}/")

    gm.get_by_label("Nom de la campagne").fill("../hiver")
    button(gm, "Créer la campagne").click()
    expect(gm.get_by_text("ne peut pas servir de nom de fichier")).to_be_visible()
    gm.get_by_label("Nom de la campagne").fill("L’hiver #1")
    gm.get_by_label("Guerre Astrale").check()
    button(gm, "Créer la campagne").click()
    expect(gm).to_have_title(re.compile("L’hiver #1"))
    server.do("L’hiver #1", 'add "<b>Éloi</b>" pv=9 robustesse=2')

    gm.goto("/")
    expect(gm.get_by_text("<b>Éloi</b>")).to_be_visible()
    button(gm, "Renommer").click()
    gm.keyboard.type("Printemps\n")
    expect(gm.get_by_role("link", name="Ouvrir Printemps")).to_be_focused()

    with gm.expect_download() as download:
        gm.get_by_role("button", name="Sauvegarder").click()
    assert re.fullmatch(r"Printemps [-\d]{10}\.chevet", download.value.suggested_filename)
    download.value.save_as(tmp_path / "Copie.chevet")
    button(gm, "Jeter").click()
    button(gm.locator("form"), "Jeter").click()
    expect(gm.get_by_text("Mes campagnes")).to_be_hidden()

    with gm.expect_file_chooser() as chooser:
        button(gm, "Restaurer").click()
    chooser.value.set_files(tmp_path / "Copie.chevet")
    gm.get_by_role("link", name="Ouvrir Copie").click()
    expect(gm).to_have_url(f"{server.url}/c/Copie")
    assert list(server.state("Copie")["characters"]) == ["<b>Éloi</b>"]


def test_a_discarded_campaign_is_brought_back(gm, server):
    server.new_campaign("brigandyne", "Col", ["add Aubin pv=9"])
    gm.goto("/")
    button(gm, "Jeter").click()
    button(gm.locator("form"), "Jeter").click()
    gm.get_by_text("Campagnes jetées", exact=True).click()
    expect(gm.locator(".discarded")).to_contain_text(re.compile(r"Col.*\d\d:\d\d"))
    button(gm, "Récupérer").click()
    expect(gm.get_by_role("link", name="Ouvrir Col")).to_be_focused()
    expect(gm.get_by_text("Campagnes jetées")).to_have_count(0)


@pytest.mark.parametrize(("demo", "hero"), [("Démo Brigandyne", "Dagna"), ("Démo Guerre Astrale", "Maëlle")])
def test_a_demo_opens_in_one_tap_even_a_double_one(gm, server, demo, hero):
    gm.goto("/")
    button(gm, demo).evaluate("button => { button.click(); button.click(); }")
    expect(gm).to_have_title(re.compile(demo))
    expect(gm.get_by_text(hero).first).to_be_visible()
    assert [path.stem for path in server.folder.glob("*.chevet")] == [demo]


def test_it_fits_a_phone_in_english_too(gm, server):
    server.new_campaign("brigandyne", "W" * 60, [f"add {'M' * 60} pv=5"])
    gm.set_viewport_size({"width": 360, "height": 740})
    gm.goto("/")
    gm.get_by_role("link", name="English").click()
    expect(gm.get_by_role("heading", name="My campaigns")).to_be_visible()
    assert gm.evaluate("document.documentElement.scrollWidth") == 360
    assert not small_targets(gm.locator("body"))
