"""What the GM keeps is never overwritten unannounced, nor doubled by a change of name."""

from playwright.sync_api import expect
from tapping import PARTY, Table

KEPT = [
    *PARTY,
    "model Goule pv=8",
    "model Rat pv=1",
    "prepare Crypte add Goule count=2",
    "later 1h play Crypte",
    "team Nord Aubin",
    "stock Nord food=5",
]


def test_editing_under_a_new_name_renames_and_a_taken_name_is_announced(server, gm):
    table = Table(server, gm, KEPT)
    drawer = table.drawer
    table.tap(table.toolbar, "Préparation")
    table.tap(drawer, "Modifier")
    drawer.locator(".btn", has_text="blanc").click()
    table.tap(gm.locator(".recording"), "Terminer")
    table.type("Nom de la scène", "Tombeau")
    table.send(drawer, "Garder la scène")

    table.tap(drawer, "Bestiaire")
    table.type("Nom", "rat")
    expect(drawer.locator(".warn")).to_contain_text("existe déjà")
    expect(drawer.locator("footer .primary")).to_contain_text("Remplacer")
    table.tap(drawer, "Goule")
    table.type("Nom", "Spectre")
    table.send(drawer, "Garder le modèle")

    table.tap(drawer, "Équipes")
    table.tap(drawer.get_by_role("group", name="Modifier une équipe"), "Nord")
    table.type("Nom de l’équipe", "Éclaireurs")
    table.submit("Garder l’équipe")

    table.behind_the_scenes("advance 1h")
    state = table.state()
    assert (state["models"], state["prepared"]) == (["Rat", "Spectre"], ["Tombeau"])
    assert (list(state["teams"]), state["stocks"]["Éclaireurs"]["food"]) == (["Éclaireurs"], 5)
    assert "Spectre-2" in state["characters"]
