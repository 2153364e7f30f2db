import json

import pytest

from chevet.core.job import Estimate
from chevet.core.model.state import Table
from chevet.core.notation.clock import DAY, HOUR, MINUTE
from chevet.games import load_game

AS_IS = {"label": "En l’état", "commands": []}


def prognosis(gm, *who, plans=(AS_IS,), **options):
    return gm.ask("prognosis", who=list(who), plans=list(plans), **options)


def chances(answer, column=0):
    return {plan["label"]: plan["estimates"][column]["chance"] for plan in answer["comparison"]["plans"]}


def test_a_prognosis_opens_answered_beside_its_what_ifs(gm):
    gm.start("brigandyne", "Table", ["add A pv=14 END=45", "apply A asphyxie"])
    answer = prognosis(gm, "a", propose=True)
    comparison = answer["comparison"]
    assert chances(answer)["En l’état"] == pytest.approx(0.665966141505)
    assert chances(answer)["À l’abri de tout danger"] == 0
    assert comparison["columns"] == ["À terre", "Pleine forme"]
    assert len(comparison["axis"]["points"]) == len(comparison["plans"][0]["curves"][0]["chances"])


@pytest.mark.parametrize(
    ("line", "horizon"),
    [
        ("apply A serpent-d-ombre save=no", 2 * MINUTE),
        ("apply A enflamme", 2 * MINUTE),
        ("apply A serpent-d-argent save=no", HOUR),
        ("apply A grand-froid", DAY),
        ("effect A Poix pv-1/1h", DAY),
        ("apply A pneumonie save=no", 14 * DAY),
        ("apply A pneumonie save=no incubation=20days", 60 * DAY),
        ("every noon for=6days damage A 1", 7 * DAY),
        ("damage A 3", 30 * DAY),
    ],
)
def test_the_horizon_suits_the_trouble_unless_the_gm_picks_one(gm, line, horizon):
    gm.start("brigandyne", "Table", ["add A pv=9", line])
    assert prognosis(gm, "A")["seconds"] == horizon
    assert prognosis(gm, "A", seconds=5 * DAY)["within"] == "5 jours"


@pytest.mark.parametrize("game", ["brigandyne", "guerre-astrale"])
def test_every_suggested_what_if_can_be_asked(gm, game):
    hazard = load_game(game).choices("hazard", Table())[0]
    gm.start(game, "Table", ['add "Jean d’Ys",B pv=20', f'apply "Jean d’Ys" {hazard}'])
    ideas = {idea["group"]: idea for idea in prognosis(gm, "Jean d’Ys", "B", propose=True)["ideas"]}
    plans = [{"label": idea["label"], "commands": [idea["line"]]} for idea in ideas.values()]
    assert len(chances(prognosis(gm, "Jean d’Ys", "B", plans=plans, seconds=120))) == 3


def test_a_bad_plan_is_explained_beside_the_others(gm):
    gm.start("brigandyne", "Table", ["add A pv=9"])
    bad = [{"label": line, "commands": [line]} for line in ("undo", "heal Zoé 3")]
    answer = prognosis(gm, "A", plans=[AS_IS, *bad])
    assert list(chances(answer)) == ["En l’état"]
    assert [
        word in plan["reason"] for word, plan in zip(("undo", "Zoé"), answer["unanswered"], strict=True)
    ] == [1, 1]
    assert "Zoé" in gm.refusal("prognosis", who=["Zoé"], plans=[AS_IS]).message


def test_a_journey_is_forecast_by_day_and_by_night_before_it_starts(gm):
    gm.start("guerre-astrale", "Table", ["rule warmth=rest", "add A,B pv=20 robustesse=4 move=10"])
    journey = {
        "verb": "journey",
        "who": ["A", "B"],
        "days": 4,
        "hours": "8h",
        "day": 54,
        "night": 5,
        "sleep": "8h",
    }
    plans = [{"label": start, "commands": [journey | {"start": start}]} for start in ("08:00", "20:00")]
    answer = prognosis(gm, "A", "B", plans=plans, seconds=3 * DAY)
    by_day, by_night = chances(answer, 1).values()
    assert answer["comparison"]["columns"][1] == "Quelqu’un hors d’action"
    assert 0 < by_day < by_night
    assert "s’écrouler de fatigue" in answer["comparison"]["plans"][1]["headline"]
    assert gm.ask("state")["agenda"] == []


def test_journeys_are_compared_each_at_its_own_arrival_and_the_tired_are_not_fit(gm):
    gm.start("guerre-astrale", "Table", ["add A,B pv=20 robustesse=0 move=10"])
    lines = [f"journey all days=2 hours=4h start={start} day=70 night=5" for start in ("08:00", "20:00")]
    answer = prognosis(gm, "A", "B", plans=[{"label": line, "commands": [line]} for line in lines])
    by_day, by_night = answer["comparison"]["plans"]
    assert by_day["arrival"] == "Arrivée prévue : Jour 2, 12:00. En moyenne : Fatigue 6."
    assert by_night["arrival"] == "Arrivée prévue : Jour 3, 00:00. En moyenne : Fatigue 0."
    assert [plan["estimates"][-1]["chance"] for plan in (by_day, by_night)] == [0, 1]
    assert len(by_day["curves"][0]["chances"]) == len(answer["comparison"]["axis"]["points"])


def test_a_typed_question_becomes_the_panels(gm):
    gm.start("brigandyne", "Table", ["add A,B pv=5/9"])
    question = gm.ask("odds-line", line='pronostic tous 5h ou="soigne A 2"')
    answer = gm.ask("prognosis", **question)
    assert (answer["within"], list(chances(answer))) == ("5 h", ["En l’état", "Si : soigne A 2"])
    assert gm.refusal("odds-line", line='odds A 5h or="undo"').code == "not-here"


def test_a_hit_is_played_between_two_slices_of_a_slow_question_which_then_ends_unchanged(gm):
    gm.start(
        "brigandyne",
        "Table",
        ["add A pv=9 count=3", "apply all grippe save=no", "every dusk damage sick 1d2 shared"],
    )
    request = {"ask": "prognosis", "who": ["all"], "plans": [AS_IS], "seconds": 9 * DAY}
    undisturbed = gm.ask("prognosis", who=["all"], plans=[AS_IS], seconds=9 * DAY)
    job = gm.app.replying(json.dumps({"request": request}), gm.caller)
    shares = [next(job)]
    gm.do("damage A-1 9")
    with pytest.raises(StopIteration) as done:
        while True:
            shares.append(next(job))
    assert len(shares) > 5 and shares[0] < shares[-1] <= 1
    assert json.loads(done.value.value)["view"] == undisturbed


def test_travellers_are_followed_to_their_arrival_and_offered_a_shelter_that_lasts(gm):
    journey = "journey all distance=86400 hours=8h day=47 night=5 sleep=8h"
    gm.start("guerre-astrale", "Table", ["add A,B pv=20 move=10", journey])
    answer = prognosis(gm, "A", "B", propose=True)
    assert (answer["seconds"], list(chances(answer))) == (2 * DAY + 8 * 3600, ["En l’état", "À l’abri"])


def test_a_badge_in_the_cold_is_the_exact_figure_for_the_toxins_whole_course(gm):
    gm.start("guerre-astrale", "Table", ["add A pv=24 robustesse=4 temperature=-20"])
    badge = gm.ask("danger", who="A", peril="poison-exemple")
    whole = gm.ask("play", command='odds A 3days if="apply A poison-exemple"')["result"]
    assert whole["down"] > 0.1
    assert (badge["exact"], badge["down"]) == (True, pytest.approx(whole["down"]))


def test_a_badge_that_cannot_be_sound_is_refused_in_words(gm):
    slow = "define x Diffus: force(40), durée(30j), effet(+1d6 Fatigue par heure)"
    gm.start("guerre-astrale", "Table", ["add A pv=24 temperature=-20", slow])
    assert gm.refusal("danger", who="A", peril="x").code == "danger-too-long"


SIEGE = [
    "add A pv=9 count=20",
    "stock party food=100",
    "apply A-1 grippe save=no",
    "epidemic grippe among=all contacts=2",
]


def test_a_crowd_is_counted_beside_its_measures_and_estimated_before_it_is_answered(gm):
    gm.start("brigandyne", "Table", SIEGE)
    request = {"ask": "prognosis", "who": ["all"], "plans": [AS_IS], "seconds": 12 * DAY, "propose": True}
    shares = []
    answer = json.loads(gm.app.reply(json.dumps({"request": request}), gm.caller, shares.append))["view"]
    first = next(share.view.comparison.plans for share in shares if isinstance(share, Estimate))
    plans = answer["comparison"]["plans"]
    assert [plan["label"] for plan in plans] == [
        "En l’état",
        "En isolant les malades",
        "Avec 140 rations de plus",
    ]
    assert "25 parties" in " ".join(first[0].assumptions) and "1000 parties" in " ".join(
        plans[0]["assumptions"]
    )
    (down, sick), (_, isolated), (fed, _) = (plan["counts"] for plan in plans)
    assert len(down["mean"]) == len(answer["comparison"]["axis"]["points"])
    assert down["low"][-1] < down["mean"][-1] < down["high"][-1] and fed["mean"][-1] < down["mean"][-1]
    assert max(isolated["high"]) == 1 < max(sick["low"])
    typed = gm.ask("play", command="odds all 12days")["result"]
    assert typed["group"]["counts"]["down"]["mean"] == down["mean"]


def test_a_scene_says_how_likely_it_is_to_fell_a_hero(gm):
    scenes = ["prepare Piege damage @ 1d6", "prepare Dard apply A serpent-d-ombre", "prepare Calme heal A 1"]
    gm.start("brigandyne", "Table", ["add A,B pv=5 END=45", "add C pv=0/5", "add Orc pv=1 npc", *scenes])
    assert gm.ask("scene-danger", name="piege")["down"] == pytest.approx(1 - (4 / 6) ** 2)
    assert gm.ask("scene-danger", name="Piege", who=["B"])["down"] == pytest.approx(2 / 6)
    slow = gm.ask("scene-danger", name="Dard")
    assert slow["down"] == pytest.approx(gm.ask("danger", who="A", peril="serpent-d-ombre")["down"]) != 0
    assert gm.ask("scene-danger", name="Calme")["text"].startswith("Ne fait tomber aucun héros")
    gm.do("effect B Plaie pv-1/turn")
    assert gm.ask("scene-danger", name="Calme")["otherwise"] == 1
    assert "Tempete" in gm.refusal("scene-danger", name="Tempete").message
    gm.do("damage party 9")
    assert gm.refusal("scene-danger", name="Piege").code == "no-hero-standing"


def test_the_homebrew_form_aims_a_draft(gm):
    gm.start("brigandyne", "Table", [])
    phase = {"duration": "2 days", "triggers": [{"every": "1 day", "steps": [{"do": "damage", "amount": 9}]}]}
    draft = {"entry": {"name": "Peste", "kind": "disease", "phases": [phase]}}
    aimed = gm.ask("brew-aim", draft=draft, down=33, duration="1week")
    assert (aimed["virulence"], aimed["down"], aimed["reached"]) == (22, pytest.approx(0.33), True)
    draft["entry"]["virulence"] = aimed["virulence"]
    table = gm.ask("brew-danger", draft=draft)
    assert (table["down"][2][1], table["caught"][2][1]) == (pytest.approx(0.33), 1)
    assert not gm.ask("brew-aim", draft=draft, down=33, pv=30)["reached"]
