"""The GM's own things, beyond those of the crypt, and a crowd."""

import re

from playwright.sync_api import expect
from tapping import PARTY, Table


def open_form(table, who, *labels):
    table.tap(table.card(who), "Plus")
    for label in labels:
        table.tap(table.drawer, label)


def test_the_agenda_notes_and_gauges_in_english_guerre_astrale(server, gm):
    table = Table(server, gm, ["add Kael pv=30 pm=9 vitesse=3"], "guerre-astrale")
    gm.goto(f"{table.path}?lang=en")
    drawer, coming = table.drawer, gm.locator("aside > .coming")

    table.tap(gm, "Add a PC")
    table.type("Name", "Lise")
    table.type("PV", "20")
    table.submit("Add")
    expect(table.card("Lise")).to_contain_text(re.compile(r"Sleeps 8\sh"))

    table.tap(coming, "Agenda")
    table.tap(drawer, "Action")
    table.tap(drawer, "Each day at")
    table.type("Time of day", "18h")
    table.choose("Other…", "Sheet")
    table.type("Temperature", "20")
    table.submit("Schedule it")
    table.tap(coming, "Agenda")
    table.tap(drawer, "Action")
    table.type("Length of time", "6h")
    table.tap(drawer, "Hit")
    table.type("Damage", "4")
    table.submit("Schedule it")
    hit, weather = table.state()["agenda"]
    assert (hit["due"], weather["due"]) == (6 * 3600, 10 * 3600)
    assert re.search("party.*temperature=20", weather["text"])

    table.tap(table.top, "Other span")
    table.send(drawer, "dusk")
    assert (table.state("Kael")["pv"], table.state()["elapsed"]) == (26, 10 * 3600)
    table.send(coming, "Cancel")
    assert table.state()["agenda"] == []
    table.send(table.top, "Until morning")
    assert table.state()["elapsed"] == 22 * 3600

    for step, elapsed in (("Advance to 18:00", 0), ("Redo: Advance to 06:00", 22 * 3600)):
        table.tap(table.top, "Other span")
        table.tap(drawer, "Go back")
        table.tap(drawer, step)
        table.submit("Go there")
        assert table.state()["elapsed"] == elapsed

    table.tap(table.card("Kael"), "PM")
    table.tap(drawer, "10")
    table.tap(drawer, "− Take off")
    expect(drawer.get_by_role("alert")).to_contain_text("10")
    table.tap(drawer, "Fatigue")
    table.tap(drawer, "2")
    table.submit("+ Add")
    assert (table.state("Kael")["pm"], table.state("Kael")["fatigue"]) == (9, 2)

    table.tap(table.card("Kael"), "Kael")
    table.tap(table.toolbar, "Sheet")
    table.tap(drawer, "Note")
    table.type("Text", "Owes the ferryman")
    table.submit("Note it")
    expect(table.card("Kael")).to_contain_text("Owes the ferryman")
    table.tap(table.card("Kael"), "PM")
    table.tap(drawer, "Note")
    table.send(drawer, "Erase the note")
    expect(table.card("Kael")).not_to_contain_text("ferryman")

    table.tap(table.toolbar, "More")
    table.tap(drawer, "Dice")
    table.tap(drawer, "1d20")
    table.submit("Roll")
    expect(table.story.locator(".chapter").first).to_contain_text("1d20")
    table.tap(coming, "Agenda")
    table.tap(drawer, "Evening")
    table.submit("Start the evening")


def test_a_village_healer_a_gift_a_typed_scene_and_a_team(server, gm):
    table = Table(server, gm, [*PARTY, "damage Aubin 9", "dice 50", "buy Berthe potion pv=2"])
    drawer = table.drawer

    table.luck(60)
    open_form(table, "Aubin", "Médecin")
    table.choose("Qui est le médecin", "Un guérisseur sans fiche")
    table.tap(drawer, "65")
    table.submit("Consulter")
    expect(table.card("Aubin")).to_contain_text("Suivi médical")

    open_form(table, "Berthe", "Prendre un remède", "Donner un remède", "Potion")
    table.choose("À qui", "Aubin")
    table.submit("Donner")
    expect(table.card("Aubin")).to_contain_text("1 potion en poche")

    table.tap(table.toolbar, "Préparation")
    table.tap(drawer, "Préparer une scène")
    table.type("Nom de la scène", "Embuscade")
    drawer.get_by_text("Ou taper ses commandes").click()
    drawer.locator("textarea").fill("ajoute Loup pnj nombre=2\ncombat debut")
    table.send(drawer, "Garder la scène")
    table.submit("Jouer la scène")
    expect(gm.locator(".turns li")).to_have_count(6)

    table.tap(table.toolbar, "Préparation")
    table.send(drawer, "Oublier")
    table.tap(drawer, "Équipes")
    table.tap(drawer, "Tous les PNJ")
    table.type("Nom de l’équipe", "Meute")
    table.submit("Garder l’équipe")
    assert (table.state()["prepared"], table.state()["teams"]) == ([], {"Meute": ["Loup-1", "Loup-2"]})
    table.tap(table.toolbar, "Préparation")
    table.tap(drawer, "Équipes")
    table.tap(drawer.get_by_role("group", name="Modifier une équipe"), "Meute")
    table.send(drawer, "Dissoudre")
    assert table.state()["teams"] == {}


def test_two_hundred_characters_fold_into_a_row_whose_counts_pick_them(server, gm):
    table = Table(server, gm, [*PARTY, "model Garde pv=8"])
    with table.moment("The garrison", 5):
        table.tap(gm, "Ajouter des PNJ")
        table.tap(table.drawer, "Garde")
        table.type("Combien", "196")
        table.type("Équipe (facultatif)", "Garnison")
        table.submit("Ajouter")
    table.behind_the_scenes(
        "damage Garde-7,Garde-9 3", "damage Garde-150 8", "apply Garde-2 lotus-jaune save=no"
    )
    garrison, shown = table.card("Garnison"), gm.locator(".character")
    expect(garrison).to_contain_text(re.compile("196.*1 malade.*3 blessés.*1 à terre"))
    expect(shown).to_have_count(4)

    table.tap(garrison, "3 blessés")
    expect(gm.locator(".character.selected .name")).to_have_text(["Garde-7", "Garde-9", "Garde-150"])
    table.tap(table.toolbar, "Guérison")
    table.type("PV rendus", "3")
    table.submit("Guérir")
    expect(garrison).to_contain_text("1 blessé")
    with table.moment("The sick are isolated", 3):
        table.tap(garrison, "1 malade")
        table.tap(garrison, "Plus")
        table.send(table.drawer, "Isoler")
    expect(garrison).to_contain_text("1 isolé")

    table.behind_the_scenes("combat start Garde-40,Aubin")
    expect(table.card("Garde-40")).to_be_in_viewport()
    table.tap(garrison, "Déplier")
    expect(shown).to_have_count(200)
