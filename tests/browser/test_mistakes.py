"""The slips that a GM makes in mid-game, and what the screen does about them."""

from playwright.sync_api import expect
from tapping import PARTY, Table


def double_tap(gm, button, between):
    button.hover()
    for count in (1, 2):
        gm.mouse.down(click_count=count)
        gm.mouse.up(click_count=count)
        if count == 1:
            between()


def test_a_double_tap_neither_presses_what_appears_under_it_nor_undoes_twice(server, gm):
    table = Table(server, gm)
    table.tap(table.toolbar, "Coup")
    chosen = gm.locator(".character.selected")
    whole = table.drawer.get_by_role("button", name="Tout le groupe")
    double_tap(gm, whole, lambda: expect(chosen).to_have_count(4))
    expect(chosen).to_have_count(4)
    table.tap(table.top, "Combat")
    table.submit("Commencer le combat")

    double_tap(
        gm,
        table.top.get_by_role("button", name="Annuler"),
        lambda: expect(gm.locator(".turns")).to_be_hidden(),
    )
    table.send(table.top, "Rétablir")
    assert table.state()["turn"] == "Aubin"


def test_a_wrong_target_is_mended_without_typing_again(server, gm):
    table = Table(server, gm)
    table.tap(table.card("Aubin"), "Coup")
    table.type("Dégâts", "4")
    table.tap(table.card("Côme"), "Coup")
    table.submit("Infliger")
    assert (table.state("Aubin")["pv"], table.state("Côme")["pv"]) == (14, 5)


def test_a_refusal_says_what_to_press(server, gm):
    table = Table(server, gm, [*PARTY, "damage Aubin 5", "set Aubin rolls=manual"])
    for form, button, words in [
        ("Test", "Lancer", "Compétence"),
        ("Chute", "Faire chuter", "Hauteur"),
        ("État, toxine", "Appliquer", "faites un choix"),
        ("Fiche", "Enregistrer", "Rien n’a changé"),
    ]:
        table.tap(table.card("Aubin"), "Plus")
        table.tap(table.drawer, form)
        table.tap(table.drawer.locator("footer"), button)
        expect(table.drawer.get_by_role("alert")).to_contain_text(words)
    table.behind_the_scenes("test Aubin END")
    table.tap(table.top, "+1 h")
    expect(gm.locator(".toast")).to_contain_text("Lancer tout le reste")


def test_a_mistyped_name_is_mended_and_the_dead_are_cleared(server, gm):
    table = Table(
        server, gm, ["add Isolde pv=9", "damage Isolde 2", "add Rat npc count=3", "set Rat-1,Rat-3 dead=yes"]
    )
    table.tap(table.card("Isolde"), "Plus")
    table.tap(table.drawer, "Renommer")
    table.type("Nouveau nom", "Ysolde")
    table.submit("Renommer")
    assert table.state("Ysolde")["pv"] == 7

    table.tap(table.card("Rat-1"), "Plus")
    expect(table.drawer.locator(".menu button")).to_have_text(
        ["Rendre à la vie", "Fiche", "Fiche complète", "Son journal", "Renommer", "Retirer de la table"]
    )
    table.send(gm, "Retirer les morts")
    assert list(table.state()["characters"]) == ["Ysolde", "Rat-2"]


def test_nothing_breaks_or_is_cut_where_it_should_not(server, gm):
    gm.set_viewport_size({"width": 360, "height": 740})
    table = Table(
        server, gm, ["add Aubin pv=14", "damage Aubin 3 acide", "drink Aubin vin", "advance 10h1min"]
    )
    expect(table.story).to_contain_text("acide")
    for tied in ("3\xa0PV (acide", "\xa0→\xa011/14", "n°\xa01"):
        assert tied in table.story.text_content()
    when = gm.locator(".coming .when").first
    assert when.text_content() == "dans 11\xa0h 59\xa0min"
    assert when.bounding_box()["height"] < 25

    gm.get_by_role("combobox", name="Ligne de commande").fill("degats Aubn 3")
    table.press("Enter")
    error = gm.locator(".command-bar .error > span")
    expect(error).to_contain_text("Aubn")
    assert error.text_content().endswith("«\xa0Aubin\xa0»\xa0?")

    table.tap(table.top, "Menu")
    table.tap(table.drawer, "Import, export")
    assert gm.locator("#drawer-title").evaluate(
        "title => title.scrollWidth <= title.clientWidth && title.scrollHeight <= title.clientHeight + 2"
    )


def test_enter_after_a_name_goes_on_to_the_pv(server, gm):
    table = Table(server, gm)
    table.tap(gm, "Ajouter un PJ")
    table.type("Nom", "Maëlle")
    table.press("Enter")
    gm.keyboard.type("13")
    with table.command():
        table.press("Enter")
    assert table.state("Maëlle")["pv"] == 13


def test_bystanders_are_left_out_of_a_fight_in_one_tap(server, gm):
    crowd = ["add Loup npc pv=6", "add Paysan npc pv=8 count=20", "team Village Paysan-*"]
    table = Table(server, gm, [*PARTY, *crowd])
    table.tap(table.top, "Combat")
    table.tap(table.drawer, "Village")
    table.submit("Commencer le combat")
    assert set(gm.locator(".turns li").all_inner_texts()) == {"Aubin", "Berthe", "Côme", "Dagna", "Loup"}


def test_old_messages_leave_once_play_goes_on(server, gm):
    table = Table(server, gm)
    table.type("Ligne de commande", "abracadabra", gm)
    table.press("Enter")
    refusal = gm.locator(".command-bar .error")
    expect(refusal).to_contain_text("abracadabra")
    table.send(table.top, "Annuler")
    expect(refusal).to_be_empty()
    expect(gm.locator(".toast")).to_contain_text("Annulé")
    table.send(table.top, "+1")
    assert gm.locator(".toast").count() == 0
