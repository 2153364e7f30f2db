"""The prognosis as a tool of design: danger tables, aims and crowds."""

import pytest
from helpers import brigandyne, guerre_astrale, refused

from chevet.core.notation.clock import DAY


def test_a_danger_table_is_that_of_someone_who_sleeps():
    campaign = guerre_astrale("add A pv=20 robustesse=2 sleep=8h", "add B pv=20 robustesse=2")
    table = campaign.do("danger maladie-exemple").result
    each = campaign.do('odds all 30days if="apply all maladie-exemple"').result["each"]
    caught = campaign.do('odds A 30days if="apply A maladie-exemple save=no"').result
    assert table["down"][1][1] == pytest.approx(each["A"]["down"]) and each["A"]["down"] < each["B"]["down"]
    assert table["caught"][1][1] == pytest.approx(caught["down"])
    assert "8 heures de sommeil" in table["assumptions"][0]


def test_a_hazard_takes_hold_in_everyone():
    table = brigandyne().do("danger soif for=3days").result
    assert table["caught"] == table["down"]


@pytest.mark.parametrize(
    ("line", "virulence", "down"),
    [
        ("aim pneumonie down=35% score=35 pv=17", 30, 0.35),
        ("vise pneumonie chute=12,4 score=45 pv=8 pendant=10j", 43, 0.12),
    ],
)
def test_an_aim_finds_the_nearest_virulence(line, virulence, down):
    result = brigandyne().do(line).result
    assert (result["virulence"], result["down"], result["reached"]) == (virulence, pytest.approx(down), True)


def test_an_aim_follows_a_game_in_which_virulence_works_the_other_way():
    campaign = guerre_astrale("define x Diffus: force(5), durée(1h), effet(-50 PV)")
    before, aimed = campaign.state(), campaign.do("aim x down=50%").result
    assert campaign.state() == before
    campaign.do(f"define x Diffus: force({aimed['virulence']}), durée(1h), effet(-50 PV)")
    assert campaign.do("danger x").result["down"][2][1] == pytest.approx(aimed["down"])
    assert aimed["virulence"] > 5 and abs(aimed["down"] - 0.5) <= 0.05


def test_an_aim_out_of_reach_says_what_can_be_reached():
    campaign = guerre_astrale("define x Diffus: force(5), durée(1h), effet(-1d20 PV)")
    result = campaign.do("aim x down=90% pv=11").result
    assert (result["reached"], result["reach"][1]) == (False, pytest.approx(result["down"]))
    assert "Aucune virulence" in result["headline"] and 5 < result["virulence"] < 40
    harmless = brigandyne().do("aim rhume down=30%").result
    assert harmless["reach"] == [0, 0] and "Quelle que soit la virulence" in harmless["headline"]


@pytest.mark.parametrize(
    "line", ["aim rhume", "aim rhume down=101%", "aim rhume down=-1", "aim sonne down=5"]
)
def test_a_bad_aim_is_refused(line):
    assert refused(brigandyne(), line)


def test_a_crowd_of_independents_has_exact_bands():
    result = brigandyne("add A pv=2 count=10", "effect all Poix pv-1d2/1h for=1h").do("odds all 2h").result
    down = result["group"]["counts"]["down"]
    # Of ten fair coins, 2 or fewer fall heads 5.5% of the time.
    assert result["exact"] and (down["mean"][-1], down["low"][-1], down["high"][-1]) == (5, 2, 8)
    assert "5 (2 à 8) à terre" in result["group"]["headline"]


def test_a_fallen_carriers_disease_ends_when_it_would():
    phase = {"duration": "2 days", "triggers": [{"every": "1 day", "steps": [{"do": "damage", "amount": 5}]}]}
    brew = {"verb": "brew", "entries": {"mal": {"kind": "disease", "first-save": False, "phases": [phase]}}}
    lines = ("add A pv=3", "add B pv=3 isolated=yes", "apply A mal", "epidemic mal among=all contacts=1")
    campaign = brigandyne(brew, *lines)
    for days, down in ((1, 1), (3, 0)):
        result = campaign.do(f'odds B 9days if="later {days}days set B isolated=no"').result
        assert (result["exact"], result["down"]) == (True, down)


def test_someone_who_dies_after_his_fall_is_counted_dead():
    campaign = brigandyne("add A,B pv=3", "later 1h damage all 1d4", "later 2h set fallen dead=yes")
    for question in (
        "odds all 3h",
        'odds all 3h if="later 1min damage all 1d2-1 shared; later 2min heal all 1"',
    ):
        result = campaign.do(question).result
        assert (result["dead"], result["down"], result["group"]["any_dead"]) == (0.5, 0.5, 0.75)
        assert result["curves"]["dead"][20] == 0 < result["curves"]["down"][20]
        assert "mourir" in result["headline"]


@pytest.mark.parametrize(
    "peril", ["sang-des-diables save=no", "asphyxie", "ensanglante for=2years", "incendie"]
)
def test_what_can_take_no_more_from_the_fallen_does_not_tick_for_a_year(peril):
    campaign = brigandyne("add A,B pv=6", "stock party food=900", f"apply A {peril}")
    result = campaign.do("odds all 1year").result
    assert (result["exact"], result["group"]["mean_down"]) == (True, pytest.approx(1))


def test_act_takes_a_remedy_once_its_disease_shows_and_the_headline_says_that_he_holds_one():
    campaign = brigandyne("add A,B pv=16", "apply A pneumonie save=no incubation=2days", "dice 55 55")
    campaign.do("buy A remede for=grippe")
    assert "remède" not in campaign.do("odds A 3weeks").result["headline"]
    campaign.do("buy A remede for=pneumonie")
    left, taken = (campaign.do(f"odds all 3weeks {flag}").result for flag in ("", "act"))
    assert "un remède" in left["each"]["A"]["headline"] and "un remède" in left["group"]["headline"]
    assert "remède" not in taken["group"]["headline"] + left["each"]["B"]["headline"]
    clear = dict(zip(taken["curves"]["time"], taken["each"]["A"]["curves"]["clear"], strict=True))
    assert (left["group"]["any_down"], taken["group"]["any_down"], clear[DAY], clear[2 * DAY]) == (1, 0, 0, 1)
    assert campaign.do("odds A 3weeks compare").result["alternatives"][-1]["down"] == 0


@pytest.mark.parametrize(("pv", "die", "after"), [(17, 55, 17), (16, 55, 20), (16, 5, 16)])
def test_act_drinks_a_potion_once_none_of_it_is_wasted(pv, die, after):
    campaign = brigandyne(f"add A pv={pv}/20", f"dice {die}", "buy A potion pv=4")
    assert campaign.do("odds A 1h act").result["mean"]["pv"] == after


def test_act_drinks_a_strong_potion_before_it_is_too_late():
    campaign = brigandyne("add A pv=6", "dice 55", "buy A potion pv=10", "effect A Poix pv-1/1h for=8h")
    assert [campaign.do(f"odds A 9h {flag}").result["down"] for flag in ("", "act")] == [1, 0]


@pytest.mark.parametrize("pv", [20, 1])
@pytest.mark.parametrize("tie", ["", 'if="later 1min damage all 1d2-1 shared"'])
def test_a_step_that_kills_is_counted_whether_or_not_he_has_fallen_before(pv, tie):
    steps = [{"do": "save", "failure": [{"do": "die"}]}]
    phases = [
        {"duration": "1 day", "triggers": [{"every": "1 day", "steps": [{"do": "damage", "amount": 1}]}]},
        {"duration": "2 days", "triggers": [{"every": "1 day", "steps": steps}]},
    ]
    brew = {"verb": "brew", "entries": {"mal": {"kind": "disease", "first-save": False, "phases": phases}}}
    result = brigandyne(brew, f"add A,B pv={pv} END=50", "apply all mal").do(f"odds all 30days {tie}").result
    assert result["exact"] and result["curves"]["dead"][:4] == [0, 0, 0.5, 0.75]
    assert (result["dead"], result["down"]) == (0.75, 0.75 if pv > 1 else 1)
    assert result["group"]["any_dead"] == 1 - 0.25**2 and "mourir" in result["headline"]
