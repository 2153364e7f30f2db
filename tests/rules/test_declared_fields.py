"""The GM's own fields: declaring them, what names them, their levels and their secrets."""

import json

import pytest
from helpers import brigandyne, guerre_astrale, refused, sheet

import chevet
from chevet.core import limits
from chevet.odds.case import Case
from chevet.odds.idle_fields import without_idle_fields
from chevet.open_campaign import OpenCampaign
from chevet.views.board import board
from chevet.views.viewer import GM, find_viewer


def disease(*steps, **phase):
    triggers = [{"every": "1h", "steps": list(steps)}] if steps else []
    entry = {"kind": "hazard", "name": "Mal", "phases": [{"triggers": triggers, **phase}]}
    return {"verb": "brew", "entries": {"mal": entry}}


def corruption(*levels, secret=False):
    field = {"name": "Corruption", "kind": "gauge", "default": "0/10", "secret": secret}
    return {"verb": "field", **field, "levels": list(levels)}


def card(campaign, viewer=None, name="A"):
    inner: OpenCampaign = campaign._campaign
    world = inner.world()
    seen = board(inner.game, world, inner.words("fr"), find_viewer(world, viewer) if viewer else GM)
    return next(card for card in seen.cards if card.name == name)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        *((f"field {name} number", "field-name-taken") for name in ("ENDURANCE", "Vitalite", "Sang-Froid")),
        *((f"field {name} number", "field-name-taken") for name in ("Pendant", "Nombre", "Dégâts", "ticks")),
        *((f'field "{name}" number', "bad-field-name") for name in ("2e", "d6", "x", "a=b", "Or+", "Rang-2")),
        ("field ÔR text", "field-kind-fixed"),
        ("field Rage gauge", "gauge-needs-default"),
        ("field Rage gauge default=5/3", "above-maximum"),
        ("field Rage colour", "unknown-word-among"),
        ("field XP number default=1,5", "not-whole"),
        ("set A Or=beaucoup", "not-a-number"),
        (f"set A Arme={'x' * 201}", "bad-field-text"),
        ("test A Arme", "unknown-word-among"),
        ("spend A 1 Arme", "unknown-word-among"),
        ("display cards=Arme", "unknown-word"),
        ("rename Or Arme", "name-in-use"),
        ("rename Or END", "field-name-taken"),
    ],
)
def test_what_is_refused(line, code):
    campaign = brigandyne("field Or number", "field Arme text", "add A")
    assert refused(campaign, line).code == code


def test_the_fields_are_counted():
    campaign = brigandyne(*(f"field F{n} number" for n in range(limits.FIELDS)), "field F1 number default=2")
    assert refused(campaign, "field Or number").code == "too-many-fields"


def test_declaring_again_keeps_the_values_and_the_name():
    campaign = brigandyne("add A", "set A dead=yes", "field Or number default=5", "field or number default=9")
    campaign.do("add B")
    assert [sheet(campaign, name)["fields"] for name in "AB"] == [{"Or": 5}, {"Or": 9}]
    campaign.do("undo 3")
    assert sheet(campaign)["fields"] == {}


def test_one_batch_declares_a_field_and_uses_it():
    lines = ["field Or number", "add A Or=3", "prepare Auberge spend A 2 Or", "play Auberge"]
    assert sheet(brigandyne({"verb": "batch", "commands": lines}))["fields"] == {"Or": 1}


def test_a_copy_begins_as_a_newcomer_does():
    campaign = brigandyne(corruption(), "field Destin gauge default=3", "add A Corruption=4/8 Destin=1/5")
    campaign.do("add B from=A")
    assert sheet(campaign, "B")["fields"] == {"Corruption": 0, "Destin": 5}
    assert sheet(campaign, "B")["maxima"] == {"Corruption": 8, "Destin": 5}


def test_whoever_cannot_pay_is_passed_over():
    campaign = brigandyne("field Or number", "add A Or=1", "add B Or=5", "every dawn spend all 2 Or")
    campaign.do("advance 1day")
    assert [sheet(campaign, name)["fields"]["Or"] for name in "AB"] == [1, 3]
    assert any("A n’a que 1 sur les 2" in line for line in campaign.log())


NAMERS = [
    "prepare S set A or+=1",
    "prepare S add B Or=1",
    "later 1h spend A 1 Or",
    "prepare S test A OR",
    'prepare S test A END fail="effect @ Dette Or-1/1day"',
    "prepare S damage A 1 save=Or",
    "effect A Bourse Or+2",
    "effect M Bourse Or+2",
    disease({"do": "damage", "amount": "2 x or / 3"}),
    disease({"do": "save", "stat": "Or"}),
    disease({"do": "adjust", "stat": "Or", "amount": 1}),
    disease(edges=[{"edge": 1, "skills": ["Or"]}]),
    corruption({"from": 9, "bonuses": [{"to": "Or", "amount": 1}]}),
]


@pytest.mark.parametrize("namer", NAMERS, ids=str)
def test_a_field_stays_while_it_is_named_and_its_new_name_follows(namer):
    campaign = brigandyne("field Or number", "add A Or=3", "model M pv=5", namer, seed=1)
    assert refused(campaign, "forget Or").code == "still-named"
    campaign.do('rename or "Écus d’or"')
    campaign.do("field Or text")
    campaign.do("forget Or")
    assert refused(campaign, 'forget "ecus d’or"').code == "still-named"
    for line in ["play S"] * bool(campaign.state()["prepared"]) + ["apply A mal"] * ("mal" in str(namer)):
        campaign.do(line)
    campaign.do("add M")
    campaign.do("advance 2h")


def test_a_running_copy_keeps_a_field_after_its_entry_is_gone():
    campaign = brigandyne("field Or number", "add A Or=6", disease({"do": "damage", "amount": "Or/2"}))
    for line in ("apply A mal", "forget mal", "rename Or Argent", "advance 1h"):
        campaign.do(line)
    assert (sheet(campaign)["pv"], refused(campaign, "forget Argent").code) == (14, "still-named")


def test_renaming_spares_a_longer_name_and_a_period():
    lines = ("field Jour number", 'field "Jour faste" number default=2', "add A pv=1/20 Jour=1")
    campaign = brigandyne(*lines, disease({"do": "heal", "amount": "jour faste + Jour"}), "apply A mal")
    for line in ("prepare S effect A Repos pv+1/jour", "rename Jour Nuit", "play S", "advance 1h"):
        campaign.do(line)
    assert sheet(campaign)["pv"] == 4


def test_forgetting_takes_the_values_the_levels_and_the_place_on_the_cards():
    campaign = brigandyne(
        corruption({"from": 1, "conditions": ["affaibli"]}),
        "add A Corruption=2",
        "model M pv=5 Corruption=1",
        "display cards=Corruption,sf",
        "forget corruption",
        "add M",
    )
    assert (sheet(campaign)["fields"], sheet(campaign)["conditions"]) == ({}, [])
    assert [figure.id for figure in card(campaign).gauges] == ["sf"]


def test_the_gm_chooses_the_numbers_in_sight():
    campaign = brigandyne("field Or number", "add A armour=1", "add N npc", "display cards=or rows=combat")
    campaign.do("rename Or Écus")
    assert [(figure.label, figure.value) for figure in card(campaign).gauges] == [("Écus", 0)]
    assert [figure.id for figure in card(campaign, name="N").gauges] == ["COM", "Écus"]


def test_levels_add_up_and_follow_the_value_and_their_names():
    marked = {"verb": "brew", "entries": {"marque": {"kind": "condition", "name": "Marque"}}}
    levels = {"from": 3, "conditions": ["marque"]}, {"from": 8, "bonuses": [{"to": "tests", "amount": -10}]}
    campaign = brigandyne(marked, "add A END=50", corruption(*levels), "set A Corruption=8", "dice 5")
    assert campaign.do("test A END").result["target"] == 40
    assert refused(campaign, "forget marque").code == "still-named"
    for line in ("rename marque Souillé", "rename Corruption Tache", "field Tache gauge", "spend A 5 tache"):
        campaign.do(line)
    assert (sheet(campaign)["conditions"], card(campaign).modifiers) == (["souille"], [])
    campaign.do("set A Tache-=1")
    assert sheet(campaign)["conditions"] == []


@pytest.mark.parametrize(
    ("level", "key"),
    [
        ({"from": 5, "to": 2}, "levels[2].to"),
        ({"from": "x"}, "levels[2].from"),
        ({"triggers": []}, "levels[2].triggers"),
        ({"bonus": []}, "levels[2].bonus"),
        ({"bonuses": [{"to": "rien", "amount": 1}]}, "levels[2].bonuses[1].to"),
    ],
)
def test_a_mistake_in_a_level_says_where_it_is(level, key):
    problem = refused(brigandyne(), corruption({"from": 1}, level))
    assert (problem.params["entry"], problem.params["key"]) == ("Corruption", key)


def told_to(campaign, name):
    return json.dumps(
        [campaign.state(name), campaign.log(name), str(card(campaign, name))], ensure_ascii=False
    )


@pytest.mark.parametrize("game", [brigandyne, guerre_astrale])
def test_no_player_hears_of_a_secret_field(game):
    steps = [
        {"do": "adjust", "stat": "Corruption", "amount": 1},
        {"do": "save", "stat": "Corruption"},
        {"do": "save", "difficulty": "Corruption"},
        {"do": "damage", "amount": "Corruption / 4"},
        {"do": "heal", "amount": "Corruption / 4"},
    ]
    campaign = game(
        corruption({"from": 2, "bonuses": [{"to": "tests", "amount": -1}]}, secret=True),
        "field Dette number secret",
        "field Or number",
        "add A pv=20 rolls=manual Corruption=1",
        disease(*steps),
        "display cards=Corruption,Or",
        "set A Corruption+=1d4 Or=3 Dette=9",
        "spend A 1 Corruption",
        "spend A 1 Dette",
        "test A Corruption",
        "damage A 1 save=Dette",
        "effect A Pacte Dette+7 Corruption+1/1h",
        "apply A mal",
        "advance 3h",
        "rename Dette Serment",
        seed=1,
    )
    assert campaign.state()["question"] is None
    for word in ("orruption", "Dette", "Serment"):
        assert word in str(campaign.log())
        assert word not in told_to(campaign, "A")
    assert campaign.state("A")["characters"]["A"]["fields"] == {"Or": 3}
    campaign.do("field Serment number")
    assert campaign.state("A")["characters"]["A"]["fields"] == {"Or": 3, "Serment": 15}


def test_another_player_sees_no_field():
    campaign = brigandyne("field Or number", "add A,B", "display cards=Or", "set A Or=4321", "spend A 1 Or")
    assert "432" not in told_to(campaign, "B")
    assert "4320" in told_to(campaign, "A")


@pytest.mark.parametrize(("change", "true", "known"), [("+5", "22/25", "20/20"), ("-8", "9/12", "9/20")])
def test_a_secret_effect_moves_no_maximum_that_players_see(change, true, known):
    campaign = guerre_astrale("add A pv=20", f"effect A Sort pv-max{change} secret", "damage A 3")
    seen = campaign.state("A")["characters"]["A"]
    assert (f"{seen['pv']}/{seen['pv_max']}", true in campaign.log()[-1]) == (known, True)
    assert known in campaign.log("A")[-1]
    campaign.do("set A pv-=1")
    assert true.partition("/")[2] not in str(campaign.log("A"))
    campaign.do("reveal A Sort")
    assert campaign.state("A")["characters"]["A"]["pv_max"] == sheet(campaign)["pv_max"]


def test_a_model_gives_its_effects_and_notes_to_later_copies():
    campaign = brigandyne(
        "model Troll pv=30",
        "add A",
        "add Troll",
        "effect Troll,A Cuir armour+1",
        "effect troll cuir armour+2",
        "effect Troll Régénération pv+2/turn secret",
        "note craint le feu about=Troll",
        "model Troll pv=40",
        "rename Troll Ogre",
        "add Ogre count=2",
        "remove Ogre régénération",
        "note about=Ogre erase=yes",
        "add Chef from=Ogre",
        "damage Chef 5",
    )
    seen = {name: (one["effects"], one.get("notes")) for name, one in campaign.state()["characters"].items()}
    whole = ["Régénération", "cuir"], ["craint le feu"]
    assert seen == {
        "A": (["Cuir"], None),
        "Troll-1": ([], None),
        "Ogre-1": whole,
        "Ogre-2": whole,
        "Chef": (["cuir"], None),
    }
    assert sheet(campaign, "Chef")["pv"] == 37
    assert refused(campaign, "effect Ogre Rage COM+5 for=1h").code == "model-effect-timed"
    assert refused(campaign, "remove Ogre Rage").code in (
        "does-not-have",
        "unknown-word",
        "unknown-word-among",
    )
    for line in ("forget Ogre", "model Ogre pv=3", "add Ogre"):
        campaign.do(line)
    assert sheet(campaign, "Ogre-3")["effects"] == []


def test_a_scene_may_make_a_model_with_its_effect():
    campaign = brigandyne("prepare S model Troll pv=9; effect Troll Cuir armour+1; add Troll", "play S")
    assert sheet(campaign, "Troll-1")["effects"] == ["Cuir"]


def test_everything_is_there_after_reopening(tmp_path):
    with chevet.Campaign.create("brigandyne", tmp_path / "c.chevet") as campaign:
        for line in (
            corruption({"from": 1, "conditions": ["affaibli"]}),
            "field Arme text default=Bâton",
            "model M pv=4",
            "effect M Cuir armour+1",
            "display cards=Corruption",
        ):
            campaign.do(line)
    with chevet.Campaign.open(tmp_path / "c.chevet") as campaign:
        campaign.do("add M Corruption=2")
        copy = sheet(campaign, "M-1")
    assert (copy["fields"], copy["maxima"]) == ({"Corruption": 2, "Arme": "Bâton"}, {"Corruption": 10})
    assert (copy["conditions"], copy["effects"]) == (["affaibli"], ["Cuir"])


def test_lines_as_people_type_them():
    campaign = brigandyne(
        "champ Points de Destin jauge defaut=3 secret",
        "champ Arme 2 texte defaut=Dague",
        "champ Rang 2 nombre",
        'ajoute A arme-2=""',
        "depense A 1 points de destin",
        'effet A Galon "Rang 2" + 4',
    )
    assert sheet(campaign)["fields"] == {"Points de Destin": 2, "Arme 2": "", "Rang 2": 4}
    campaign.do(
        {"verb": "later", "when": "1h", "commands": [{"verb": "set", "who": "A", "fields": {"Rang 2+": 1}}]}
    )
    campaign.do(campaign.state()["agenda"][0]["text"])
    assert sheet(campaign)["fields"]["Rang 2"] == 5
    assert refused(campaign, 'set A Rang-2=""').code


def test_the_prognosis_reads_the_fields_that_will_be_read():
    curse = {
        "kind": "condition",
        "triggers": [{"every": "1h", "steps": [{"do": "damage", "amount": "Dette"}]}],
    }
    campaign = brigandyne(
        "field Dette number",
        "field Or number",
        {"verb": "brew", "entries": {"usure": curse}},
        disease({"do": "apply", "id": "usure"}),
        "add A pv=20 Dette=3 Or=1",
        "model M pv=3 Or=2",
        "apply A mal",
    )

    def pv_after(plan):
        return campaign.do(f'odds A 150min if="{plan}"').result["mean"]["pv"]

    assert pv_after("add M") == 17
    assert pv_after("spend A 1 Or; set A Dette=5") == 15
    assert pv_after("rename Dette Ardoise; set A Ardoise=4") == 16
    assert pv_after("field Foi number default=9; effect A Don Foi+1/1h; spend A 9 Foi") == 17


def test_the_prognosis_leaves_out_a_field_that_nothing_running_reads():
    lines = ("field Or number", "field Dette number", "add A Or=1", "add B Or=2", "effect A Usure Dette+1/1h")
    inner = brigandyne(*lines, disease({"do": "damage", "amount": "Or"}))._campaign
    [case] = without_idle_fields([Case(inner.game, inner.world(), ("A,1", "B,2"), 3600)])
    assert [field.id for field in case.world.table.fields] == ["Dette"]
    assert len({character.sheet for character in case.world.characters}) == 1


@pytest.mark.parametrize("game", [brigandyne, guerre_astrale])
def test_temporary_pv_go_oldest_first_and_let_no_venom_through(game):
    venom = "arsenic" if game is brigandyne else "pavot-gris"
    lines = ("add A pv=20", f"add N pv=5 venom={venom}", "effect A Un absorbs=3", "effect A Deux absorbs=4")
    campaign = game(*lines, "damage A 5 by=N")
    seen = sheet(campaign)
    assert (seen["pv"], seen["absorbs"], seen["effects"], seen["afflictions"]) == (20, 2, ["Deux"], [])


def test_a_maximum_stays_at_one_and_a_typed_loss_says_its_type():
    campaign = brigandyne("add A pv=4", "effect A Mal pv-max-9 pv-1/1h type=feu")
    assert (sheet(campaign)["pv"], sheet(campaign)["pv_max"]) == (1, 1)
    assert "feu" in campaign.log()[-1]
    campaign.do("remove A Mal")
    assert (sheet(campaign)["pv"], sheet(campaign)["pv_max"]) == (1, 4)


def test_a_sampled_prognosis_is_the_same_with_idle_fields():
    def answer(*fields):
        lines = (
            "add G count=6 pv=6",
            *fields,
            "apply G-1 grippe save=no",
            "epidemic grippe among=all contacts=2",
        )
        return brigandyne(*lines, seed=1).do("odds all 6days").result

    plain = answer()
    assert plain["each"]["G-2"]["samples"]
    assert answer("field Or number", "set G-2 Or=2", "set G-3 Or=3") == plain
