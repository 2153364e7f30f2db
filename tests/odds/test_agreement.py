"""The fast path, plain enumeration and live play are three runs of the same rules, and must agree."""

import math

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from chevet import Refusal
from chevet.core import engine
from chevet.core.notation.clock import parse_seconds
from chevet.effects.definition import Affliction
from chevet.games import load_game
from chevet.odds.branching import Budget, EveryBranch, OverBudget
from chevet.odds.prognosis import figures, prognose, solve_exactly
from chevet.odds.tally import Case, Record
from chevet.odds.worlds import Verdicts, play_commands
from chevet.open_campaign import OpenCampaign

TICKING = {
    "kind": "poison",
    "first-save": False,
    "phases": [
        {"duration": "3 days", "triggers": [{"at": "06:00", "steps": [{"do": "damage", "amount": "1d2"}]}]}
    ],
}
LINES = {
    "brigandyne": [
        *(f"apply A {id} save=no" for id in ("grippe", "verdasse", "langue-noire", "variole", "arsenic")),
        *(f"apply A {id} save=no" for id in ("serpent-d-ombre", "lotus-jaune", "peste-bubonique", "aube")),
        *(
            f"apply A {id}"
            for id in ("faim", "soif", "ensanglante", "asphyxie for=3turns", "incendie for=1turn")
        ),
        *(f"damage A 2 {kind}" for kind in ("normal", "temporaire", "toxique", "psychique")),
        *(f"set A lifestyle={style}" for style in ("none", "pauvre", "aise")),
        *(f"rule {rule}" for rule in ("toxic-rest=always", "toxic-rest=never", "tick-order=harm-first")),
        "doctor A by=Doc",
        "doctor A by=Doc",
        "advance 21h",
        "advance 1319min",
        "combat start A,Doc",
        "drink A eau-de-vie doses=7",
        "apply A grand-froid naked for=2h",
        "apply A pneumonie incubation=1day",
    ],
    "guerre-astrale": [
        *(f"apply A {id} save=no" for id in ("poison-exemple", "maladie-exemple", "flux-des-camps", "aube")),
        *(
            f"rule {rule}"
            for rule in ("disease-blocks-rest=yes", "base-health=average", "tick-order=harm-first")
        ),
        "set A sleep=6h",
        "set A sleep=370min",
        "set A fatigue=2",
        "set A resistant=poison",
        "damage A 3",
        "set A stabilised=yes",
        "apply A chaleur-extreme for=1turn",
        "advance 17h",
        "combat start A,Doc",
    ],
}
IFS = {
    "brigandyne": ["apply A boiteuse", "fall A 3m", "doctor A by=Doc", "advance 25h", "heal A 1d2"],
    "guerre-astrale": ["apply A pavot-gris", "rest A sleep=6h", "strain A", "rest A idle=30min"],
}
PARTY = {
    "brigandyne": ["add A pv=7 END=40", "add Doc CNS=95"],
    "guerre-astrale": ["add A pv=7 robustesse=3 health=1d2", "add Doc pv=5"],
}


def enumerate_plainly(case, brancher):
    record = Record()
    for _, weight, character in play_commands(case, brancher, record, Verdicts(), to_the_horizon=True):
        record.finals[case.tally(character, character.body)] += weight
    return record


def assert_same(fast, plain):
    for name, curve in plain["curves"].items():
        assert fast["curves"][name] == pytest.approx(curve, abs=1e-9), name
    for name, spread in plain["distribution"].items():
        assert dict(fast["distribution"][name]) == pytest.approx(dict(spread), abs=1e-9), name
    assert fast["full_health"] == plain["full_health"]


@pytest.mark.parametrize("game", LINES)
@settings(max_examples=70)
@given(data=st.data())
def test_the_fast_path_equals_plain_enumeration(game, data):
    campaign = OpenCampaign.create(game, seed=data.draw(st.integers(0, 9)))
    campaign.do({"verb": "brew", "entries": {"aube": TICKING}})
    for line in PARTY[game] + data.draw(st.lists(st.sampled_from(LINES[game]), min_size=2, max_size=5)):
        try:
            campaign.do(line)
        except Refusal:
            continue
    commands = tuple(map(campaign.read, data.draw(st.lists(st.sampled_from(IFS[game]), max_size=2))))
    duration = parse_seconds(data.draw(st.sampled_from(["3days", "26h", "3h", "1min"])))
    case = Case(campaign.game, campaign.world(), "A", campaign.world().now + duration, commands)
    try:
        plain = enumerate_plainly(case, EveryBranch(Budget(150_000)))
    except OverBudget:
        assume(False)
    assert_same(figures(case, solve_exactly(case, Budget(1e8))), figures(case, plain))


@pytest.mark.parametrize("commands", [(), ("heal A 1",), ("advance 1day",)])
def test_both_methods_leave_the_fallen_as_they_fell(commands):
    campaign = OpenCampaign.create("brigandyne", seed=0)
    campaign.do("add A pv=0/7")
    case = Case(
        campaign.game, campaign.world(), "A", parse_seconds("3days"), tuple(map(campaign.read, commands))
    )
    plain = figures(case, enumerate_plainly(case, EveryBranch(Budget(1e6))))
    assert plain["down"] == (0 if commands else 1)
    assert_same(prognose(case), plain)


def perils():
    for id, character in (
        ("brigandyne", "add A pv=9 END=35"),
        ("guerre-astrale", "add A pv=12 robustesse=2"),
    ):
        game = load_game(id)
        for entry in game.built_in:
            weeks = entry == "poudre-de-mort-lente"
            yield pytest.param(id, character, f"apply A {entry}", "6weeks" if weeks else "8days", id=entry)
        for hazard in game.hazards:
            duration = {"grand-froid": "9h", "faim": "12days", "soif": "3days", "asphyxie": "70s"}
            yield pytest.param(id, character, f"apply A {hazard}", duration.get(hazard, "2turns"), id=hazard)
    yield pytest.param("guerre-astrale", "add A pv=9", "set A temperature=-22", "10h", id="cold")
    yield pytest.param("brigandyne", "add A pv=9", "fall A 6m", "1day", id="fall")


@pytest.mark.parametrize(("game", "character", "exposure", "duration"), list(perils()))
def test_live_play_agrees_with_the_odds(game, character, exposure, duration):
    campaign, plays = OpenCampaign.create(game, seed=0), 120
    campaign.do(character)
    expose, skip = campaign.read(exposure), campaign.read(f"advance {duration}")
    odds = prognose(Case(campaign.game, campaign.world(), "A", parse_seconds(duration), (expose,)))
    assert odds["exact"]
    seen = {"down": [], "clear": [], **{name: [] for name in odds["mean"]}}
    for seed in range(plays):
        world = engine.play(campaign.game, replace(campaign.world(), seed=seed), expose).world
        if world.characters[0].body.pv > 0:
            world = engine.play(campaign.game, world, skip).world
        [patient] = world.characters
        down, ill = patient.body.pv <= 0, any(isinstance(effect, Affliction) for effect in patient.effects)
        outcome = {"down": down, "clear": not down and not ill, "pv": max(0, patient.body.pv)}
        for name, value in (outcome | campaign.game.burdens(patient.body)).items():
            seen[name].append(value)
    for name, values in seen.items():
        spread = odds["distribution"].get(name) or [(1, odds[name]), (0, 1 - odds[name])]
        mean = sum(value * chance for value, chance in spread)
        error = math.sqrt(sum(chance * (value - mean) ** 2 for value, chance in spread) / plays)
        assert abs(sum(values) / plays - mean) <= 4 * error + 1e-9, name
