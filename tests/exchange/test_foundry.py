import json

import pytest

from .tools import ASTRALE, BRIGANDYNE, desk_of, imported, notes, plan, refusal_of, sample


def actor(system, type="character", items=(), name="A"):
    return json.dumps({"name": name, "type": type, "system": system, "items": items})


def has(text, **fields):
    [sheet] = imported(text).values()
    return {id: sheet[id] for id in fields} == fields


def stats(**scores):
    return {key.lower(): {"value": score} for key, score in scores.items()}


def abilities(**scores):
    return [{"name": key, "base": score, "modificator": 0, "carrier": 0} for key, score in scores.items()]


def test_second_edition_adds_advances_origin_and_archetype():
    text = sample("actor.json")
    # END 30 + 2×5 + 5 + 2; FOR 35 + 5 + 3; VOL 40 − 5; PV 8 + 9 + 3.
    assert has(text, END="47", FOR="43", VOL="35", pv="11/20", sf="9/15", armour="1", metal="3", npc="no")
    assert "“Cotte de mailles” (3): metal" in notes(text, "guessed")
    assert "PV 11/20" in notes(text, "derived")
    assert "Harnois" in notes(text, "ignored")
    assert "Destin 2" in notes(text, "ignored")


def test_item_types_in_any_case_and_the_older_data_key():
    text = sample("actor.json")
    odd = (
        text.replace('"armure"', '" Armure"').replace('"origine"', '"ORIGINE"').replace('"system"', '"data"')
    )
    assert imported(f"```json\n{odd}```") == imported(text)


@pytest.mark.parametrize(("rank", "pv"), [("sbire", "12/12"), ("intermediaire", "12/12"), ("boss", "20/20")])
def test_minions_have_fewer_pv(rank, pv):
    assert has(actor({"stats": stats(FOR=43, END=47, VOL=35), "type_pnj": rank}, "pnj"), pv=pv, npc="yes")


def item(type, name, **system):
    return {"name": name, "type": type, "system": system}


# By the book, 8 + 9 + 3 = 20 PV and 7 + 6 + 5 = 18 Sang-froid.
SKILLS = {"COM": 50, "CNS": 30, "END": 45, "FOR": 40, "MOU": 40, "PER": 35, "VOL": 35}
HAUBERK = item("armure", "Haubert", equipe=True, protection=3, malus_mou=10, malus_per=5)
HINDERING = {"options": {"malus_armure": True}}


@pytest.mark.parametrize(
    ("system", "items", "fields"),
    [
        ({}, [item("origine", "Tourbier", bonus_vit=1, bonus_sf=3)], {"pv": "21/21", "sf": "21/21"}),
        ({}, [item("atout", "Solidité"), item("atout", "Calme (talent)")], {"pv": "22/22", "sf": "20/20"}),
        ({}, [item("objet", "Calme"), item("atout", "Calmer les bêtes")], {"sf": "18/18"}),
        (HINDERING, [HAUBERK], {"MOU": "30", "PER": "30", "metal": "3"}),
        (HINDERING, [HAUBERK, item("atout", "Port d'armure")], {"MOU": "40", "PER": "30"}),
        (HINDERING, [item("armure", "Haubert", protection=3, malus_mou=10)], {"MOU": "40", "metal": "0"}),
        ({}, [HAUBERK], {"MOU": "40", "metal": "3"}),
        ({"type_pnj": "sbire"}, [], {"pv": "12/12", "sf": "9/9", "npc": "yes"}),
        ({"type_pnj": "intermediaire"}, [], {"pv": "12/12", "sf": "9/9", "npc": "yes"}),
        (
            {"vitalite": {"value": 9, "max": 10}, "sangfroid": {"value": 4, "max": 30}},
            [],
            {"pv": "9/20", "sf": "4/18"},
        ),
    ],
)
def test_second_edition_gives_what_its_sheet_shows(system, items, fields):
    assert has(actor({"stats": stats(**SKILLS), **system}, items=items), **fields)


@pytest.mark.parametrize(("type", "pv", "sf"), [("character", "15/22", "3/17"), ("npc", "10/10", "3/5")])
def test_forty_thousand_derives_the_maxima_of_heroes_only(type, pv, sf):
    gauges = {"pv": {"value": 15, "max": 10, "bonus": 2}, "sf": {"value": 3, "max": 5, "bonus": -1}}
    assert has(actor({"characteristics": stats(**SKILLS), **gauges}, type), pv=pv, sf=sf)


def test_forty_thousand_counts_the_best_body_armour_and_what_adds_to_it():
    worn = ("Gilet", 2, "partielle"), ("Manteau", 4, "complete"), ("Bouclier", 1, "bonus")
    items = [
        item("armor", name, equipped=True, protection=points, coverage=part) for name, points, part in worn
    ]
    text = actor({"characteristics": stats(**SKILLS), "protection": {"base": 1, "mod": 2}}, items=items)
    assert has(text, armour="8")
    assert "Gilet" in notes(text, "ignored")


@pytest.mark.parametrize(
    ("listed", "armour", "says"), [(0, "3", "Unnamed protection"), (2, "2", "the list wins")]
)
def test_monnierant_has_a_protection_at_the_top_of_the_sheet(listed, armour, says):
    text = actor({"abilities": abilities(**SKILLS), "protection": 3, "armors": [{"protection": listed}]})
    assert has(text, armour=armour)
    assert says in notes(text, "guessed")


def test_folders_and_the_lines_of_an_old_pack():
    def line(id, name):
        return json.dumps({"_id": id, **json.loads(actor({"stats": stats(FOR=40)}, name=name))})

    folder = json.dumps({"name": "Héros", "type": "Actor", "_key": "!folders!a1"})
    pack = [
        line("a", "Brouillon"),
        line("b", "B"),
        line("c", "C"),
        line("a", "A"),
        '{"$$deleted":true,"_id":"c"}',
    ]
    for files in (
        [folder, "\n".join(pack) + "\n"],
        [f"[{folder}, {pack[3]}, {pack[1]}]"],
        [f'{{"name": "Aventure", "actors": [{pack[3]}, {pack[1]}, {folder}]}}'],
    ):
        found = plan(desk_of(BRIGANDYNE), *files, name="")
        assert (found.names, found.report[0].text) == (["A", "B"], "Foundry folders: Héros.")


def test_monnierant_rounds_fifths_up():
    system = {
        "abilities": [
            {"name": "END", "base": "30", "modificator": 2, "carrier": 2},
            *abilities(FOR=41, VOL=39, CNS=31, COM=29, MVT=50),
        ],
        "health": {"current": 7, "modificator": 2},
        "composure": {"current": "5", "modificator": -1},
        "armors": [{"name": "Plastron de cuir", "protection": 2}, {"name": "CASQUE", "protection": "1"}],
    }
    # PV 9 + 9 + 3 + 2; Sang-froid 8 + 7 + 2 − 1.
    assert has(actor(system), END="42", MOU="50", pv="7/23", sf="5/16", armour="2", metal="1", npc="no")
    assert has(actor(system | {"health": {"current": 7, "modificator": 9}}, "npc"), pv="7/9", npc="yes")


def test_forty_thousand_renames_two_skills():
    system = {
        "characteristics": {"tec": {"value": 40, "mod": 5}, "psy": {"value": "20", "mod": -5}},
        "pv": {"value": 8, "max": 13},
        "sf": {"value": 4},
        "protection": {"base": 1},
    }
    items = [
        {"name": name, "type": "armor", "system": {"protection": points, "equipped": worn}}
        for name, points, worn in (("Plaques de céramite", 4, True), ("Gilet", 2, False))
    ]
    assert has(actor(system, items=items), HAB="45", MAG="15", pv="8/17", sf="4/17", armour="1", metal="4")


def test_first_edition_npcs_have_single_values():
    skills = {"combat": 50, "discretion": "20", "habilete": 30, "volonte": 45}
    system = {"competences": skills, "vitalite": 16, "sang_froid": "0", "protection": 2}
    assert has(
        actor(system, "pnj"), COM="50", DIS="20", HAB="30", pv="16/16", sf="21/21", armour="2", npc="yes"
    )


@pytest.mark.parametrize(
    ("gauge", "pv", "says"),
    [
        ({"value": 0, "max": 0}, "18/18", "taken as full"),
        ({"value": 20, "max": 12}, "18/18", "20 is out of range"),
        ({"value": -3, "max": 12}, "0/18", "−3 is out of range"),
    ],
)
def test_an_impossible_gauge_is_mended_and_reported(gauge, pv, says):
    text = actor({"stats": stats(FOR=40), "vitalite": gauge})
    assert has(text, pv=pv)
    assert says in notes(text, "guessed")


def test_a_stale_maximum_is_reported():
    text = actor({"stats": stats(**SKILLS), "vitalite": {"value": 9, "max": 10}})
    assert "the maximum of 10" in notes(text, "ignored")


def test_an_empty_base_is_reported():
    text = actor({"stats": stats(FOR=None, END=0, VOL=0)})
    assert has(text, FOR="0", pv="1/1")
    assert "system.stats.for.value" in notes(text, "guessed")


def test_a_list_of_actors_with_names_that_a_line_could_not_hold():
    text = f"[{actor({'stats': stats(FOR=40)}, name='Jean « le Rouge », baron')}, {sample('actor.json')}]"
    assert list(imported(text)) == ["Jean le Rouge baron", "Hélène d’Orme"]
    assert "loses its commas" in notes(text, "guessed")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (actor({"stats": stats(END="beaucoup")}), "system.stats.end.value"),
        (actor({"stats": stats(END=float("nan"))}), "system.stats.end.value"),
        (actor({"competences": {"force": {"base": 30}}}), "system.competences.force"),
        (actor({"abilities": stats(STR=10, DEX=12, CON=9)}), "no actor of a system"),
        ('{"name": "A", "name": "B"}', "given twice"),
        ('{\n"name": "A",,}', "line 2"),
        ("// Aubin\n{}", "JSON (line 1"),
        (actor({"stats": stats(FOR=40)}, name=""), "“name”"),
    ],
)
def test_a_wrong_actor_is_refused_with_its_place(text, says):
    assert says in refusal_of(text)[1]


def test_actors_are_for_brigandyne_only():
    assert refusal_of(sample("actor.json"), ASTRALE)[0] == "actor-of-other-game"
