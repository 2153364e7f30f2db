import pytest
from helpers import brigandyne, guerre_astrale

POIX = "effect all Poix pv-1d6/1h for=4h"


@pytest.mark.parametrize(
    ("play", "lines", "question", "headline"),
    [
        (brigandyne, ["add A"], "A 5days", "D’ici 5 jours, A ne court aucun danger."),
        (brigandyne, ["add A pv=14", POIX], "A 6h", "D’ici 6 h, A a 56 % de risque de tomber à 0 PV."),
        (brigandyne, ["add A pv=4", POIX], "A 6h", "D’ici 6 h, A va à coup sûr tomber à 0 PV."),
        (brigandyne, ["add A pv=24", POIX], "A 6h", "D’ici 6 h, A ne court presque aucun danger."),
        (brigandyne, ["add A pv=0/9"], "A 6h", "A est déjà à terre : la suite dépend de vous."),
        (
            guerre_astrale,
            ["add A pv=30 temperature=-45"],
            "A 2days",
            "D’ici 2 jours, A va à coup sûr s’écrouler de fatigue.",
        ),
        (
            guerre_astrale,
            ["add A pv=30 sleep=8h", "effect A Fardeau fatigue+1/1h for=12h"],
            "A 1day",
            "D’ici 1 jour, A va à coup sûr s’écrouler de fatigue.",
        ),
        (
            guerre_astrale,
            ["add A pv=14 fatigue=9 temperature=-45", POIX],
            "A 6h",
            "D’ici 6 h, A a 56 % de risque de tomber à 0 PV, et va à coup sûr s’écrouler de fatigue.",
        ),
        (
            guerre_astrale,
            ["add A pv=30 fatigue=12 sleep=8h"],
            "A 1day",
            "A est hors d’état d’agir, mais sera sur pied d’ici 1 jour.",
        ),
        (
            brigandyne,
            ["add A pv=30", "apply A lepre save=no"],
            "A 10days",
            "D’ici 10 jours, A va à coup sûr perdre pour de bon des points de HAB.",
        ),
        (
            brigandyne,
            ["add A,B pv=14", POIX],
            "all 6h",
            "D’ici 6 h, le groupe a 80 % de risque de voir l’un des siens tomber à 0 PV.",
        ),
        (
            brigandyne,
            ["add A pv=14", POIX, "add B"],
            "all 6h",
            "D’ici 6 h, A a 56 % de risque de tomber à 0 PV.",
        ),
        (
            brigandyne,
            ["add A pv=14", "add B pv=0/5", POIX],
            "all 6h",
            "B est déjà à terre ; d’ici 6 h, A a 56 % de risque de tomber à 0 PV.",
        ),
        (
            brigandyne,
            ["add A pv=14", "apply A peste-bubonique save=no"],
            "A 5days",
            "D’ici 5 jours, A ne risque pas encore de tomber, mais le mal suit son cours.",
        ),
        (brigandyne, ["add A,B"], "all 1day", "D’ici 1 jour, le groupe ne court aucun danger."),
    ],
)
def test_the_headline_names_the_real_danger(play, lines, question, headline):
    result = play(*lines).do(f"odds {question}").result
    assert " ".join(result.get("group", result)["headline"].split()) == headline


def test_someone_who_collapses_each_evening_is_up_at_the_horizon_yet_not_safe():
    campaign = guerre_astrale("add A pv=30 sleep=8h", "effect A Fardeau fatigue+1/1h for=12h")
    result = campaign.do("odds A 1day").result
    assert (result["out"], result["ever_out"], result["out_by"]) == (0, 1, {"extenue": 1})
    assert max(result["curves"]["out"]) == 1


def test_the_party_is_fit_when_the_slowest_is():
    result = brigandyne("add A,B pv=14 END=40", "apply A,B gauchere save=no").do("odds all 30days").result
    assert result["group"]["curves"]["all_fit"][1] == pytest.approx(0.4**2)
    assert "d’ici 3 jours une fois sur deux, et d’ici 6 jours" in result["group"]["recovery"]
