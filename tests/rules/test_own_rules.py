"""The GM's own hazards, conditions and supplies, crossed with the rest."""

import json

import msgspec
import pytest
from helpers import brigandyne, guerre_astrale, play, refused, sheet

from chevet import Refusal
from chevet.exchange.importing import Source, plan_import, sample
from chevet.open_campaign import OpenCampaign
from chevet.views.board import board
from chevet.views.summary import summarise
from chevet.views.viewer import GM

every_game = pytest.mark.parametrize("game", ["brigandyne", "guerre-astrale"])
HURT = {"do": "damage", "amount": 1}
BY_ZERO = {"do": "damage", "amount": "2 / Or"}


def brew(**entries):
    return {"verb": "brew", "entries": entries}


def hazard(*steps, every="1h", **keys):
    timing = {"when": every} if every in ("start", "end", "hurt") else {"every": every}
    return {"kind": "hazard", "phases": [{"triggers": [timing | {"steps": list(steps)}]}], **keys}


def condition(when, *steps, **keys):
    return {"kind": "condition", "triggers": [{"when": when, "steps": list(steps)}], **keys}


def opened(game, *lines):
    campaign = OpenCampaign.create(game, seed=1)
    for line in lines:
        campaign.do(line)
    return campaign


def load(campaign, source, language="fr", **options):
    source = Source("p.toml", source.encode()) if isinstance(source, str) else source
    plan = plan_import(campaign.game, campaign.world(), [source], campaign.words(language), **options)
    return plan.command and campaign.do(plan.command)


def stop_of(campaign):
    [cause] = board(campaign.game, campaign.world(), campaign.words("fr"), GM).stop.causes
    return cause


@every_game
def test_a_step_that_fails_stops_the_clock_there_with_nothing_half_done(game):
    entry = hazard(HURT, BY_ZERO, name="Gouffre")
    campaign = opened(game, "field Or number", "add A,B pv=9", brew(x=entry), "apply all x", "set B Or=2")
    campaign.do("advance 5h")
    world, cause = campaign.world(), stop_of(campaign)
    assert (world.now, world.table.remainder, [c.body.pv for c in world.characters]) == (
        3600,
        4 * 3600,
        [9, 7],
    )
    assert (cause.why, cause.names) == ("unplayable", ["A"])
    assert "Gouffre" in cause.text and "zéro" in cause.text
    campaign.do(cause.ways[0].command)
    campaign.do("set B Or=9")
    campaign.do("resume")
    assert (campaign.world().now, campaign.world().characters[0].body.pv) == (5 * 3600, 9)


@every_game
def test_a_step_that_fails_holds_up_neither_a_fight_nor_its_removal_nor_a_meal(game):
    entries = brew(x=hazard(BY_ZERO, every="1 turn", aftermath=[BY_ZERO]), y=hazard(BY_ZERO, every="start"))
    campaign = play(game, "field Or number", "add A pv=9", entries, "apply A x", "combat start A", "next")
    for line in ("next", "remove A x", "combat end"):
        campaign.do(line)
    assert (sheet(campaign)["hazards"], sheet(campaign)["pv"]) == ([], 9)
    assert refused(campaign, "apply A y").code == "entry-failed"
    for line in ("supply Sel lack=y", "stock party Sel=0 food=5", "advance 5h"):
        campaign.do(line)
    assert campaign.state()["stocks"]["party"]["food"] == 4


@every_game
def test_levels_and_conditions_that_undo_one_another_stop_the_clock(game):
    up, down = ({"do": "adjust", "stat": "Or", "amount": amount} for amount in (1, -1))
    seesaw = {
        "kind": "condition",
        "triggers": [{"when": "start", "steps": [down]}, {"when": "end", "steps": [up]}],
    }
    levels = {"verb": "field", "name": "Or", "kind": "number", "levels": [{"from": 1, "conditions": ["y"]}]}
    campaign = play(game, "field Or number", "add A pv=9", brew(x=hazard(up), y=seesaw), levels, "apply A x")
    assert refused(campaign, "set A Or=1").code == "endless-entries"
    campaign.do("advance 3h")
    assert (campaign.state()["elapsed"], sheet(campaign)["fields"]) == (3600, {"Or": 0})


def test_a_poison_that_doubles_itself_stops_at_the_limit():
    doubling = hazard({"do": "apply", "id": "x"}) | {"kind": "poison", "first-save": False}
    campaign = brigandyne("add A pv=9", brew(x=doubling), "apply A x", "advance 1day")
    assert campaign.state()["elapsed"] == 8 * 3600
    campaign.do("remove A x")
    assert sheet(campaign)["afflictions"] == []


@pytest.mark.parametrize(
    ("step", "key", "code"),
    [
        ('do = "damage", amount = "6 / ticks"', "amount", "division-by-zero"),
        ('do = "damage", amount = "pv / (1d2 - 1)"', "amount", "division-by-zero"),
        ('do = "damage", amount = "(ticks + 9999) x 9999"', "amount", "amount-too-large"),
        ('do = "damage", amount = "2 x Chance"', "amount", "unknown-word"),
        ('do = "damage", amount = "__import__(1)"', "amount", ""),
        ('do = "save", stat = "Chance"', "stat", "unknown-word"),
        ('do = "apply", id = "licorne"', "id", "unknown-word"),
        ('do = "roll", dice = "1d6", rows = [{ from = 7, steps = [] }]', "rows[1].from", "row-out-of-reach"),
        ('do = "explode"', "do", "wrong-value"),
    ],
)
@every_game
def test_a_mistake_refuses_the_whole_pack_and_names_the_entry_and_the_key(game, step, key, code):
    campaign = opened(game)
    pack = f"""[[supply]]
        name = "Sel"
        [gouffre]
        kind = "hazard"
        phases = [{{ triggers = [{{ every = "1h", steps = [{{ {step} }}] }}] }}]"""
    with pytest.raises(Refusal) as caught:
        load(campaign, pack)
    for language in ("fr", "en"):
        message = campaign.words(language).explain(caught.value)
        assert "gouffre" in message and f"phases[1].triggers[1].steps[1].{key}" in message
    assert caught.value.params["problem"].params["problem"].code.startswith(code)
    assert campaign.world().table.supplies == ()


def test_a_pack_names_things_as_people_write_them_even_those_that_come_later():
    pack = """[[denrée]]
        nom = "Sel"
        manque = "Mal de Mer"
        [nausee]
        kind = "Danger"
        name = "Mal de mer"
        [[nausee.phases]]
        conditions = ["Teint VERT", "Weakened"]
        bonuses = [{ to = "vol", amount = -5 }, { to = "Dégâts", amount = -1 }, { to = "ecus", amount = 1 }]
        [[nausee.phases.triggers]]
        every = "1h"
        steps = [{ do = "save", stat = "ÉCUS", failure = [{ do = "remove", id = "Essoufflée" }] }]
        [vert]
        kind = "condition"
        name = "Teint vert"
        [[field]]
        name = "Écus"
        kind = "number"
        levels = [{ from = 3, conditions = ["teint vert"], bonuses = [{ to = "soc", amount = 5 }] }]"""
    campaign = opened("brigandyne")
    load(campaign, pack)
    table = campaign.world().table
    phase, level = table.homebrew[0].value.phases[0], table.fields[0].levels[0].entry.value.phases[0]
    assert (phase.conditions, [bonus.to for bonus in phase.bonuses]) == (
        ("vert", "affaibli"),
        ["VOL", "damage", "Écus"],
    )
    save = phase.triggers[0].steps[0]
    assert (save.stat, save.failure[0].id, table.supplies[0].lack) == ("Écus", "essouffle", "nausee")
    assert (level.conditions, level.bonuses[0].to) == (("vert",), "SOC")
    assert load(campaign, pack) is None


@every_game
@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_sample_loads_and_each_of_its_rules_plays(game, language):
    campaign = opened(game, "add A,B pv=40")
    load(campaign, sample(campaign.game, language), language)
    table = campaign.world().table
    climate, lack, injury = (entry.value for entry in table.homebrew)
    [gauge], [supply], [weather] = table.fields, table.supplies, table.prepared
    assert all("livre" in entry.note or "book" in entry.note for entry in (climate, lack, injury))
    for line in (
        f"apply A {climate.id}",
        f"apply A {injury.id}",
        f"set B {gauge.id}=9",
        f"stock party {supply.name}=2",
    ):
        campaign.do(line)
    for total in range(1, 11):
        campaign.do(f"dice {total}")
        assert len(campaign.do(f"play {weather} party").events) > 1
    campaign.do("advance 25days through")
    a, b = campaign.world().characters
    assert {climate.id, lack.id, injury.id} <= {effect.id for effect in a.effects}
    assert [effect.kind for effect in b.effects].count("level") == 3
    assert load(campaign, sample(campaign.game, language), language) is None


@every_game
def test_two_supplies_with_one_lack_must_both_be_served(game):
    lines = ("supply Sel lack=x", "supply Thé lack=x", "stock party sel=0 the=9", "advance 1day through")
    campaign = play(game, "add A pv=9", brew(x={"kind": "hazard", "phases": [{}]}), *lines)
    assert sheet(campaign)["hazards"] == ["x"]
    for line in ("stock party Sel+=1", "advance 1day"):
        campaign.do(line)
    assert sheet(campaign)["hazards"] == []
    assert campaign.state()["stocks"] == {"party": {"food": None, "water": None, "Sel": 0, "Thé": 7}}


def test_water_may_be_given_a_lack_and_the_spared_draw_none():
    thirst = brew(pepie=hazard(HURT, every="6h"))
    lines = ("denree eau manque=pepie", "add A pv=9", "add B pv=9 spared=pepie", "add C pv=9 spared=soif")
    campaign = guerre_astrale(thirst, *lines, "stock party water=1", "advance 36h through")
    assert [sheet(campaign, name)["pv"] for name in "ABC"] == [8, 9, 9]


def test_a_supply_is_followed_when_renamed_and_its_lack_ends_when_forgotten():
    campaign = opened("brigandyne", "add A pv=9", brew(scorbut={"kind": "hazard", "phases": [{}]}))
    for line in (
        "supply Oranges lack=scorbut",
        "prepare Port stock party oranges+=4",
        "stock party Oranges=0",
    ):
        campaign.do(line)
    campaign.do("advance 1day")
    assert stop_of(campaign).text == "Plus d’Oranges (groupe) pour A."
    for line in ("rename Oranges Citrons", "rename scorbut Carence"):
        campaign.do(line)
    assert stop_of(campaign).ways[0].command["fields"] == {"Citrons+": 1}
    for line in (
        "forget Citrons",
        "forget Carence",
        "rename Citrons Eau",
        "supply Sel+",
        "supply Sel lack=grippe",
    ):
        with pytest.raises(Refusal):
            campaign.do(line)
    campaign.do("advance 1day")
    assert campaign.world().table.remainder == 0
    campaign.do("play Port")
    assert campaign.world().table.stocks == {"party": {"Citrons": 4}}
    for line in ("forget Port", "forget citrons", "advance 1day"):
        campaign.do(line)
    assert not [effect for effect in campaign.world().characters[0].effects if effect.kind == "hazard"]


def test_what_cannot_change_its_kind_is_called_by_its_name():
    trance = {"kind": "condition", "name": "Transe"}
    campaign = brigandyne(brew(x=hazard({"do": "apply", "id": "y"}), y=trance))
    assert "Transe" in refused(campaign, brew(y=hazard(HURT))).message


def test_what_is_in_use_can_neither_go_nor_change_its_kind():
    plain, bringer = {"kind": "condition"}, hazard({"do": "apply", "id": "y"})
    campaign = brigandyne("add A pv=9", brew(x=bringer, y=plain), "apply A x")
    assert refused(campaign, brew(y=hazard(HURT))).code == "kind-in-use"
    campaign.do("forget x")
    assert refused(campaign, "forget y").code == "still-named"
    for line in ("rename y Transe", "advance 1h"):
        campaign.do(line)
    assert sheet(campaign)["conditions"] == ["transe"]


@every_game
def test_a_running_hazard_keeps_its_definition(game):
    campaign = play(game, "add A,B pv=9", brew(x=hazard(HURT)), "apply A x", brew(x=hazard(HURT, HURT)))
    for line in ("apply B x", "advance 2h"):
        campaign.do(line)
    assert [sheet(campaign, name)["pv"] for name in "AB"] == [7, 5]


def test_rest_heals_what_an_aftermath_took():
    entry = {"kind": "poison", "first-save": False, "phases": [{"duration": "1h"}], "aftermath": [HURT]}
    campaign = brigandyne("add A pv=9", brew(x=entry), "apply A x", "advance 2h")
    assert sheet(campaign)["pv"] == 8
    campaign.do("advance 1day")
    assert sheet(campaign)["pv"] == 9


def test_in_guerre_astrale_who_is_out_neither_sets_off_nor_walks_on():
    trance = brew(transe={"kind": "condition", "out": True})
    campaign = guerre_astrale(
        "add A pv=9 move=10", trance, "later in 1min apply A transe", "move A normal for=1h"
    )
    assert campaign.state()["elapsed"] == 60
    assert refused(campaign, "move A normal for=1h").code == "is-helpless"


def test_a_fall_wakes_him_but_a_tick_or_a_stopped_hit_does_not():
    entries = brew(transe=condition("hurt", {"do": "end"}), x=hazard(HURT))
    campaign = brigandyne(
        "add A pv=40 armour=3", entries, "apply A transe", "apply A x", "advance 1h", seed=1
    )
    campaign.do("damage A 2")
    assert sheet(campaign)["conditions"] == ["transe"]
    campaign.do("fall A 7")
    assert "transe" not in sheet(campaign)["conditions"]


@every_game
def test_players_never_read_the_name_of_a_secret_hazard(game):
    every_step = (
        {"do": "save", "failure": [HURT], "success": [HURT]},
        {"do": "heal", "amount": 1},
        {"do": "adjust", "stat": "Or", "amount": 1},
        {"do": "apply", "id": "pale", "for": "30min"},
        {"do": "apply", "id": "autre"},
        {
            "do": "roll",
            "dice": "1d2",
            "rows": [{"from": 1, "to": 2, "steps": [{"do": "remove", "id": "autre"}]}],
        },
        {"do": "apply", "id": "autre"},
        {"do": "count", "needed": 3, "then": [BY_ZERO | {"amount": "1 / (Or - 3)"}]},
    )
    entries = brew(
        zorglub=hazard(*every_step), autre=hazard(HURT, name="Zorglub bis"), pale={"kind": "condition"}
    )
    campaign = opened(game, "field Or number", "add A pv=40", entries)
    for line in ("apply A zorglub secret", "advance 150min", "advance 1h", "remove A zorglub"):
        events, world, words = campaign.do(line).events, campaign.world(), campaign.words("fr")
        for viewer in (GM, world.characters[0].id):
            shown = board(campaign.game, world, words, viewer), summarise(events, words, viewer)
            assert ("zorglub" in json.dumps(msgspec.to_builtins(shown)).lower()) == (viewer is GM), line


def test_a_danger_table_goes_by_the_skill_that_the_saves_roll():
    madness = hazard({"do": "save", "stat": "VOL", "failure": [{"do": "die"}]}, ordeal="1h")
    result = brigandyne(brew(x=madness)).do("danger x").result
    assert result["stat"] == "VOL"
    assert [row[0] for row in result["down"]] == pytest.approx(
        [1 - score / 100 for score in result["scores"]]
    )


def test_a_step_may_raise_the_maximum_for_good():
    blessing = hazard({"do": "adjust", "stat": "pv-max", "amount": 2})
    campaign = brigandyne("add A pv=6/9", brew(x=blessing), "apply A x", "advance 1h", "remove A x")
    assert (sheet(campaign)["pv"], sheet(campaign)["pv_max"]) == (8, 11)


@pytest.mark.parametrize("cloak", ["effect A Manteau spared=grand-froid", "set A spared=grand-froid"])
def test_a_hazard_ends_for_someone_who_comes_to_be_spared_it(cloak):
    campaign = brigandyne("add A pv=9", "apply A grand-froid", "advance 1h", cloak, "advance 3h")
    assert (sheet(campaign)["pv"], sheet(campaign)["hazards"]) == (8, [])


@pytest.mark.parametrize(("skill", "pv"), [("PER", 1), ("END", 5)])
def test_the_helpless_save_against_a_hit_only_as_they_would_test(skill, pv):
    campaign = brigandyne("add A pv=9", "apply A paralyse", "dice 11", f"damage A 8 save={skill}")
    assert sheet(campaign)["pv"] == pv


def test_the_story_says_when_a_secret_field_becomes_public():
    campaign = brigandyne("field Tache number secret", "field Tache number")
    assert "now visible to the players" in campaign.log(language="en")[-1]
