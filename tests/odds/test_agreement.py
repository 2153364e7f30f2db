"""Exact odds, sampled odds, plain enumeration and real play run the same rules, and must agree."""

import math

import pytest
from odds.reference import TooManyOutcomes, enumerate_plainly, expected, play_for_real
from odds.scenes import PARTY, scene, table

from chevet import Refusal, games
from chevet.core.job import finish
from chevet.core.model.state import Table
from chevet.core.notation.clock import HOUR, parse_seconds
from chevet.effects.model import definition
from chevet.games import load_game
from chevet.odds.cache import Cache
from chevet.odds.case import Case
from chevet.odds.prognosis import Prognosis
from chevet.open_campaign import OpenCampaign

SCENES = 27


@pytest.fixture(autouse=True)
def every_game(monkeypatch):
    monkeypatch.setitem(games.MODULES, "pocket", "pocket_game.game")


def test_every_game_has_its_scenes():
    assert set(games.MODULES) == set(PARTY) == set(TIED)


def question(campaign, commands, seconds):
    world = campaign.world()
    standing = [c for c in world.characters if c.name in ("A", "B") and not c.down]
    return Case(campaign.game, world, tuple(c.id for c in standing), world.now + seconds, commands)


def figures(case, exact_work=1e6, effort=1):
    """By character and figure, as the reference gives them; then the answer."""
    prognosis = Prognosis(case, Cache([case]), effort)
    finish(prognosis.try_exact(exact_work))
    while not prognosis.is_final:
        finish(prognosis.sample(1e8))
    answer = prognosis.answer
    found = {
        (one.who, name): curve[-1]
        for one in answer.each
        for name, curve in one.curves.items()
        if name != "time"
    }
    for one in answer.each:
        for name, chances in one.distribution.items():
            assert sum(value * chance for value, chance in chances) == pytest.approx(one.mean[name], abs=1e-8)
    if answer.group:
        found |= {("group", name): getattr(answer.group, name) for name in ("any_down", "any_out", "all_fit")}
    return found, answer


def cases(game, most_lines, first_seed=0):
    for seed in range(first_seed, first_seed + SCENES):
        campaign, lines, commands, hours = scene(game, seed, most_lines)
        case = question(campaign, commands, hours * HOUR)
        if len(case.subjects) == 2 and not any(c.down for c in case.world.characters):
            try:
                yield case, lines, *figures(case)
            except Refusal as refusal:
                assert commands and not refusal.code.startswith("odds-"), lines


def assert_close(found, answer, wanted, plays, context):
    """Within four standard errors, and what one odd play would add."""
    spreads = {(one.who, name): chances for one in answer.each for name, chances in one.distribution.items()}
    plays = 1 / (1 / plays + 1 / (answer.each[0].samples or math.inf))
    for key, mean in found.items():
        chances = spreads.get(key) or [(0, 1 - mean), (1, mean)]
        error = math.sqrt(max(0, sum(chance * (value - mean) ** 2 for value, chance in chances)) / plays)
        assert abs(wanted[key] - mean) <= 4 * error + (chances[-1][0] - chances[0][0]) / plays + 1e-9, (
            key,
            context,
        )


@pytest.mark.parametrize("game", PARTY)
def test_exact_odds_equal_plain_enumeration(game):
    compared = 0
    for case, lines, found, answer in cases(game, most_lines=3):
        if answer.each[0].exact:
            try:
                states = enumerate_plainly(case.game, case.world, case.commands, case.horizon, 2 * HOUR, 1500)
            except TooManyOutcomes:
                continue
            wanted, compared = expected(case.game, states, ("A", "B")), compared + 1
            assert found == pytest.approx(dict(wanted), abs=1e-9), lines
    assert compared >= SCENES // 2


@pytest.mark.parametrize("game", PARTY)
def test_exact_and_sampled_odds_agree_with_real_play(game):
    compared, plays = 0, 50
    for case, lines, found, answer in cases(game, most_lines=6, first_seed=SCENES):
        states = play_for_real(case.game, case.world, case.commands, case.horizon, plays)
        assert_close(found, answer, expected(case.game, states, ("A", "B")), plays, lines)
        sampled, by_plays = figures(case, exact_work=0)
        assert by_plays.each[0].samples == 1000
        assert_close(found, answer, sampled, 1000, lines)
        compared += 1
    assert compared >= SCENES // 2


# Each ties its characters in another way.
TIED = {
    "brigandyne": "apply A,C fievre; epidemic fievre among=all contacts=1; stock party food=1",
    "guerre-astrale": "journey party days=2 hours=5h day=48+1d2; every dusk damage all 1d6 shared",
    "pocket": "apply C fievre save=no; epidemic fievre among=all contacts=1; every in 9h dare wounded",
}


@pytest.mark.parametrize("game", TIED)
def test_sampled_odds_are_within_five_points_of_real_play(game):
    """The two means differ by 1.5 points at most, as a standard error."""
    case = question(table(game, [TIED[game]]), (), 50 * HOUR)
    found, _ = figures(case, exact_work=0, effort=4)
    wanted = expected(case.game, play_for_real(case.game, case.world, (), case.horizon, 1600), ("A", "B"))
    chances = {key: mean for key, mean in found.items() if key[1] not in ("pv", *case.game.burdens)}
    assert any(0.2 < chance < 0.8 for chance in chances.values())
    assert chances == pytest.approx({key: wanted[key] for key in chances}, abs=0.05)


def perils():
    for id, character in (
        ("brigandyne", "add A pv=9 END=35"),
        ("guerre-astrale", "add A pv=12 robustesse=2"),
    ):
        game = load_game(id)
        for entry in game.choices("toxin", Table()):
            weeks = entry == "poudre-de-mort-lente"
            yield pytest.param(id, character, f"apply A {entry}", "6weeks" if weeks else "8days", id=entry)
        for hazard in game.choices("hazard", Table()):
            duration = {"grand-froid": "9h", "faim": "12days", "soif": "3days", "asphyxie": "70s"}
            yield pytest.param(id, character, f"apply A {hazard}", duration.get(hazard, "2turns"), id=hazard)
    yield pytest.param("guerre-astrale", "add A pv=9", "set A temperature=-22", "40h", id="cold")
    yield pytest.param("brigandyne", "add A pv=9", "fall A 6m", "1day", id="fall")


@pytest.mark.parametrize(("game", "character", "exposure", "duration"), list(perils()))
def test_each_peril_is_exact_and_agrees_with_real_play(game, character, exposure, duration):
    campaign, plays = OpenCampaign.create(game, seed=0), 80
    campaign.do(character)
    case = question(campaign, (campaign.read(exposure),), parse_seconds(duration))
    found, answer = figures(case)
    assert answer.each[0].exact
    states = play_for_real(case.game, case.world, case.commands, case.horizon, plays)
    assert_close(found, answer, expected(case.game, states, ("A",)), plays, exposure)


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (
            "brigandyne",
            ["apply A langue-noire save=no", "apply A verdasse save=no", "effect A Baume pv+1/2days"],
        ),
        ("brigandyne", ["rule toxic-rest=always", "apply A faim", "apply A lotus-jaune incubation=20days"]),
        ("guerre-astrale", ["set A temperature=-16 sleep=7h", "effect A Troll pv+1/turn", "damage A 3"]),
    ],
)
def test_the_long_haul_equals_going_from_instant_to_instant(game, lines):
    """A command at the very end keeps the whole question away from vectors."""
    campaign = OpenCampaign.create(game, seed=0)
    for line in [PARTY[game][0], *lines]:
        campaign.do(line)
    hauled = campaign.do("odds A 22days").result
    stepped = campaign.do('odds A 22days effort=3 if="later 22days note Fin"').result
    assert hauled["exact"] and stepped["exact"] and hauled["full_health"] == stepped["full_health"]
    for name, curve in stepped["curves"].items():
        assert hauled["curves"][name] == pytest.approx(curve, abs=1e-9), name


def test_a_haul_long_enough_to_drop_edges_equals_going_from_instant_to_instant():
    campaign = OpenCampaign.create("brigandyne", seed=0)
    for line in (
        "add A pv=9 END=55 lifestyle=pauvre",
        "rule toxic-rest=always",
        "apply A grippe save=no",
        "apply A faim",
    ):
        campaign.do(line)
    hauled = campaign.do("odds A 200days").result
    stepped = campaign.do('odds A 200days if="later 200days note Fin"').result
    assert hauled["exact"] and stepped["exact"] and hauled["full_health"] == stepped["full_health"]
    assert hauled["curves"]["down"][10] < hauled["down"] < 1
    for name, curve in stepped["curves"].items():
        assert hauled["curves"][name] == pytest.approx(curve, abs=1e-9), name


@pytest.mark.parametrize(
    "lines",
    [
        ["apply A asphyxie"],
        ["apply A asphyxie for=17turns", "advance 4turns", "effect A Troll pv+1/3turns"],
        ["effect A Troll pv+1/15s", "apply A asphyxie"],
    ],
)
def test_lack_of_air_worsens_at_the_right_turn(lines):
    campaign = OpenCampaign.create("brigandyne", seed=0)
    for line in ["add A pv=16 END=55", *lines]:
        campaign.do(line)
    case = question(campaign, (), 150)
    found, answer = figures(case)
    states = enumerate_plainly(case.game, case.world, (), case.horizon, 10, 20_000)
    assert answer.each[0].exact
    assert found == pytest.approx({key: expected(case.game, states, ("A",))[key] for key in found}, abs=1e-9)


@pytest.mark.parametrize(
    ("game", "lines", "duration"),
    [
        ("brigandyne", "set A resistant=toxique; apply A verdasse save=no; apply A grippe save=no", "4days"),
        ("brigandyne", "set A resistant=feu,froid; apply A incendie for=2turns; apply A grand-froid", "1min"),
        ("brigandyne", "rule sf-rest=yes; set A sf=0 pv=5 lifestyle=pauvre; apply A faim", "5days"),
        ("brigandyne", "advance 21h59; damage A 2; apply A serpent-d-argent save=no", "3min"),
        ("guerre-astrale", "set A sleep=8h temperature=-22; later in 20h set A temperature=5", "23h"),
        ("guerre-astrale", "rule warmth=rest; set A temperature=52; rest A idle=5h meanwhile", "5h"),
        ("guerre-astrale", "effect A Café spared=extenue for=5h; set A temperature=-22", "6h"),
        ("guerre-astrale", "set A pv=1/20 sleep=8h; rest A sleep=50h meanwhile", "3days"),
        ("guerre-astrale", "set A pv=1 sleep=8h; later in 21h set A sleep=none", "2days"),
    ],
)
def test_what_carries_over_or_waits_equals_plain_enumeration(game, lines, duration):
    campaign = OpenCampaign.create(game, seed=0)
    for line in [PARTY[game][0], *lines.split("; ")]:
        campaign.do(line)
    case = question(campaign, (), parse_seconds(duration))
    found, answer = figures(case)
    states = enumerate_plainly(case.game, case.world, (), case.horizon, HOUR, 20_000)
    assert answer.each[0].exact
    assert found == pytest.approx({key: expected(case.game, states, ("A",))[key] for key in found}, abs=1e-9)


@pytest.mark.parametrize("id", games.MODULES)
def test_no_built_in_entry_heals_or_kills(id):
    """The prognosis looks for such steps only in homebrew and in what is already running."""
    steps = [step for entry in load_game(id).built_in.values() for step in entry.value.steps()]
    assert steps
    assert not [step for step in steps if isinstance(step, definition.Heal | definition.Die)]
