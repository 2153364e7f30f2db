"""The rules reference."""

import re
from pathlib import Path

import pytest

import chevet
from chevet.core.model.state import Table
from chevet.core.refusal import Refusal
from chevet.effects.play.checking import check_definitions, read_definition
from chevet.games import MODULES, load_game
from chevet.open_campaign import OpenCampaign
from chevet.views.reference import describe_definition, find_topic, topics
from chevet.wording.words import Words

SOURCE = Path(chevet.__file__).parent


def look_up(game, word, *lines, language="en"):
    campaign = OpenCampaign.create(game)
    for line in lines:
        campaign.do(line)
    return find_topic(campaign.game, campaign.world().table, Words(language, campaign.game), word)


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("id", MODULES)
def test_everything_in_a_game_has_a_topic_that_its_title_finds(id, language):
    game = load_game(id)
    words = Words(language, game)
    found = topics(game, Table(), words)
    ids = [topic.id for topic in found]
    assert len(set(ids)) == len(ids)
    assert {*game.choices("effect", Table()), *game.damage_types, *game.default_rules} < set(ids)
    for topic in found:
        assert topic.lines
        assert not re.search(r"[{}]", " ".join(topic.lines))
        assert find_topic(game, Table(), words, topic.title.upper()) == topic


@pytest.mark.parametrize("id", MODULES)
def test_built_in_entries_pass_the_checks_of_homebrew(id):
    game = load_game(id)
    try:
        check_definitions([entry.value for entry in game.built_in.values()], game, Table())
    except Refusal as refusal:
        pytest.fail(str(refusal.plain()))


@pytest.mark.parametrize(("hazard", "name"), [("incendie", "Incendie"), ("grand-froid", "Grand froid")])
def test_wounds_from_a_hazard_are_listed_under_its_name(hazard, name):
    campaign = OpenCampaign.create("brigandyne", seed=1)
    for line in ("add A pv=20", f"apply A {hazard}", "advance 1h"):
        campaign.do(line)
    world, game = campaign.world(), campaign.game
    first, *_ = game.card(world.characters[0], game.rules(world.table), False, ()).treatable
    assert campaign.words("fr").name(first.label) == name
    campaign.close()


@pytest.mark.parametrize("id", MODULES)
def test_every_rule_that_an_event_cites_has_a_topic(id):
    game = load_game(id)
    files = [
        path for folder in (game.folder, SOURCE / "core", SOURCE / "effects") for path in folder.rglob("*.py")
    ]
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    cited = set(re.findall(r'"(?:book|ruling|house):([a-z-]+)"', code))
    assert len(cited) > 8
    assert cited <= {topic.id for topic in topics(game, Table(), Words("en", game))}


@pytest.mark.parametrize(
    ("game", "word", "source"),
    [
        ("brigandyne", "Vérole", "From the book"),
        ("brigandyne", "noyade", "From the book, with rulings"),
        ("brigandyne", "tests", "Chevet’s ruling"),
        ("brigandyne", "épidémie", "Added by Chevet: none of this is in the book"),
        ("brigandyne", "parite", "House rule"),
        ("guerre-astrale", "pavot gris", "Not from the book: made for Chevet"),
    ],
)
def test_a_topic_says_where_it_comes_from(game, word, source):
    assert look_up(game, word).source == source


def test_a_toxin_is_described_from_its_definition():
    assert look_up("brigandyne", "arsenic").lines[-1] == (
        "Each day: END test (−20); on a success, 2 PV lost; on a failure, 3 PV lost."
    )


def test_homebrew_is_described_and_hides_a_topic_of_the_same_id():
    topic = look_up(
        "guerre-astrale", "rest", "define rest Diffus: force(16), effet(-1d4 PM toutes les 2 heures)"
    )
    assert (topic.kind, topic.source, topic.danger) == ("poison", "This campaign’s homebrew", True)
    assert topic.lines[-1] == "Every 2 h: PM −(1d4)."


def test_a_pack_is_described_before_it_is_installed():
    game = load_game("brigandyne")
    steps = [{"do": "show", "symptoms": "{odd}"}, {"do": "adjust", "stat": "sf", "amount": "1d4"}]
    phases = [{"id": "a", "latent": True, "duration": "1d4 weeks"}, {"duration": "1h", "then": "a"}]
    definition = read_definition(
        "x", {"kind": "disease", "phases": phases, "aftermath": steps}, game, Table()
    )
    assert describe_definition(game, definition, Words("en", game))[1:] == [
        "Incubation: 1d4 weeks.",
        "Duration: 1 h.",
        "Afterwards: it lies latent again.",
        "Aftermath: {odd}, Sang-froid +1d4.",
    ]


def test_a_house_rule_shows_the_campaigns_choice():
    assert "In this campaign: up." in look_up("brigandyne", "arrondi", "rule rounding=up").lines[1]


def test_an_unknown_topic_gets_the_nearest():
    with pytest.raises(chevet.Refusal) as caught:
        look_up("brigandyne", "ivrese")
    assert caught.value.params["near"][0] == "ivresse"


@pytest.mark.parametrize("written", ["contagion par l’eau", "Contagieuse par l’eau", "contagion : par l’eau"])
def test_a_contagion_does_not_repeat_its_heading(written):
    block = f"define flux Virulence(30), incubation(1 heure), effet(-1 PV par jour, {written})"
    assert "Contagion : par l’eau." in look_up("guerre-astrale", "flux", block, language="fr").lines


@pytest.mark.parametrize("id", MODULES)
def test_every_house_rule_shows_on_a_page_that_it_changes(id):
    game = load_game(id)

    def changed_pages(*lines):
        campaign = OpenCampaign.create(id)
        for line in lines:
            campaign.do(line)
        found = topics(game, campaign.world().table, Words("en", game))
        return [topic.lines[-1] for topic in found if topic.source == "Changed by a house rule"]

    assert not changed_pages()
    for rule in game.house_rules:
        for value in set(rule.values) - {rule.default}:
            last_lines = changed_pages(f"rule {rule.id}={value}")
            assert last_lines, (rule.id, value)
            assert all(line.startswith("House rule: ") for line in last_lines)


@pytest.mark.parametrize(
    ("game", "setting", "word", "usual", "instead"),
    [
        ("brigandyne", "edge-cap=none", "tests", "at most 3", "no cap"),
        ("brigandyne", "parity=before-armour", "damage", "what gets through", "as dealt"),
        ("brigandyne", "weather-armour=protects", "grand-froid", "no protection", "armour absorbs"),
        ("brigandyne", "flu-saves=on-request", "grippe", "Each day: END test", "By choice"),
        ("brigandyne", "long-action=5", "serpent-d-argent", "success number 2", "success number 5"),
        ("guerre-astrale", "exhaustion=threshold-only", "extenue", "also enough", "not enough"),
    ],
)
def test_a_page_states_the_house_rule_and_not_the_default(game, setting, word, usual, instead):
    before, after = (" ".join(look_up(game, word, *lines).lines) for lines in ([], [f"rule {setting}"]))
    assert usual in before and instead not in before
    assert instead in after and usual not in after


def test_a_game_adds_its_own_lines_to_a_shared_addition():
    assert "hunger or thirst, until" in look_up("brigandyne", "réserves").lines[-1]
    assert "no rule for hunger" in look_up("guerre-astrale", "stocks").lines[-1]
