"""A player's state, log and board are the same whether or not something that he cannot know has happened."""

import json

import pytest
from helpers import brigandyne, guerre_astrale
from hypothesis import given, settings
from hypothesis import strategies as st

from chevet import Refusal
from chevet.open_campaign import OpenCampaign
from chevet.views.board import board
from chevet.views.state import public_state
from chevet.views.summary import summarise
from chevet.views.viewer import TABLE, find_viewer
from chevet.wording.words import Words

PARTY = {
    "brigandyne": ["add A pv=40 END=45", "add B pv=30 CNS=60 HAB=60"],
    "guerre-astrale": ["add A pv=60 robustesse=3 move=5", "add B pv=40 sleep=8h"],
}
BOTH = ["advance 1day", "advance 5h", "damage A 1d6", "heal A 1d4", "combat start A,B", "next", "combat end"]
BOTH += ["damage all 1d4 shared", "advance 1d4h", "combat start"]
PLAY = {
    "brigandyne": [
        *BOTH,
        *("test A END", "apply A verdasse", "damage B 1d4 feu", "apply A faim", "fall A 3m", "apply A sonne"),
        *("drink A,B vin doses=4", "first-aid A by=B", "apply B lotus-jaune", "set A rolls=manual"),
        *("answer roll", "answer auto", "remove B enflamme", "doctor B by=A", "doctor A by=B"),
    ],
    "guerre-astrale": [
        *BOTH,
        *("strain A", "apply A poison-exemple", "rest A sleep=6h", "set A temperature=-20", "move A sprint"),
        *("set A rolls=manual", "answer roll", "answer auto"),
    ],
}
# Pairs of things that happen in one campaign and in the other.
IN_BOTH_GAMES = [
    (["add X pv=900 offstage", "damage X 1d6", "effect X Y pv-1/1day", "note Caché about=X public"], []),
    (
        ["add X pv=900 npc offstage rolls=manual", "rename X Z", "team T A,Z", "heal T/npcs 1", "dismiss Z"],
        [],
    ),
    (["model M pv=1d6", "add M count=9 offstage", "prepare S damage @ 3"], []),
    (["remind 1year x", "later 1year damage A 3", "every 1day heal fallen/npcs 1"], []),
    (["note Maudit about=A", "roll 1d100"], []),
    (
        ["effect A Sort tests+1 pv-1/1day for=9days secret"],
        ["effect A Autre tests+1 pv-1/1day for=99days secret"],
    ),
    (["test A,B 5 secret"], []),
]
UNKNOWABLE = {
    "brigandyne": [
        *IN_BOTH_GAMES,
        (["apply A verdasse secret save=no incubation=1year"], []),
        (["apply A lepre secret save=no incubation=1year", "epidemic lepre among=all contacts=1 secret"], []),
        (["apply A lepre secret incubation=1year"], []),
        (["apply B peste-bubonique secret save=no incubation=1year"], []),
        (["dice 1", "apply A arsenic secret"], []),
        (["dice 5 6", "dice clear"], []),
        (["dice 20", "buy A remede for=rhume"], ["dice 21", "buy A remede for=grippe bonus=30"]),
        (["dice 20", "buy A potion pv=3"], ["dice 21", "buy A potion pv=3"]),
        (["add N npc pv=900 END=1 metal=9", "test N END"], ["add N npc pv=800 END=90", "test N FOR"]),
        (
            ["heal B 30", "remove B endormi", "coat B arsenic secret", "note x"],
            ["heal B 30", "remove B endormi"],
        ),
    ],
    "guerre-astrale": [
        *IN_BOTH_GAMES,
        (["apply A maladie-exemple secret incubation=1year"], []),
        (["define z Diffus: force(-900), latence(1d4 heures), effet(-9 PV)", "apply A z secret"], []),
        (["add N npc pv=900 fatigue=3", "damage N 1d6"], ["add N npc pv=800 immune=physique", "damage N 9"]),
    ],
}


def seen(campaign, viewer):
    words, world = Words("fr", campaign.game), campaign.world()
    viewer = find_viewer(world, viewer)
    story = [line for entry in campaign.entries() for line in summarise(entry.events, words, viewer)]
    return public_state(campaign.game, world, viewer), board(campaign.game, world, words, viewer), story


def played(game, seed, lines):
    campaign = OpenCampaign.create(game, seed=seed)
    for line in lines:
        try:
            campaign.do(line)
        except Refusal:
            continue
    return campaign


@pytest.mark.parametrize("game", PLAY)
@settings(max_examples=120)
@given(data=st.data())
def test_what_a_player_cannot_know_leaves_no_trace(game, data):
    before, after = (data.draw(st.lists(st.sampled_from(PLAY[game]), max_size=7)) for _ in range(2))
    seed, pair = data.draw(st.integers(0, 99)), data.draw(st.sampled_from(UNKNOWABLE[game]))
    one, other = (played(game, seed, [*PARTY[game], *before, "answer auto", *it, *after]) for it in pair)
    assert seen(one, None) != seen(other, None)
    for viewer in ("A", "B", TABLE):
        assert seen(one, viewer) == seen(other, viewer)


def test_an_acting_secret_shows_symptoms_but_no_name_timer_or_save_until_revealed():
    campaign = played(
        "brigandyne",
        1,
        ["add A pv=14", "add B", "dice 99", "apply A boiteuse secret save=no", "test A MOU"],
    )
    campaign.do("apply A peste-bubonique secret save=no")
    campaign.do("advance 2days")
    state, his_board, story = seen(campaign, "A")
    assert not any(
        word in repr(seen(campaign, who)).lower() for who in "AB" for word in ("boiteuse", "peste")
    )
    assert (state["characters"]["A"]["pv"], state["characters"]["A"]["conditions"]) == (12, ["affaibli"])
    assert len(his_board.cards[0].symptoms) == 2
    assert (his_board.coming, his_board.cards[0].offers, his_board.cards[0].tags[0].time) == ([], [], "")
    assert [line.text for line in story if "MOU" in line.text] == [
        line.brief for line in story if "MOU" in line.text
    ]
    assert not seen(campaign, "B")[1].cards[0].symptoms
    campaign.do("reveal A peste-bubonique")
    assert seen(campaign, "A")[0]["characters"]["A"]["afflictions"] == ["peste-bubonique"]
    assert seen(campaign, "A")[1].cards[0].offers[0].chance is None


def test_a_fake_remedy_reads_like_a_true_one_until_the_effects_differ():
    def after(die):
        lines = ["add A pv=14", "apply A grippe save=no", "apply A pneumonie save=no"]
        for ill in ("grippe", "pneumonie"):
            lines += [f"dice {die}", f"buy A remede for={ill} bonus=20", "use A remede"]
        return played(
            "brigandyne", 1, [*lines, "dice 99 99", "advance 1day", "dice clear", "set A rolls=manual"]
        )

    fake, true = after(20), after(21)
    assert seen(fake, "A") == seen(true, "A")
    for campaign in (fake, true):
        campaign.do("advance 1day")
    assert seen(fake, "A") == seen(true, "A")
    assert seen(true, "A")[0]["question"]["need"] is None


def test_a_secret_save_is_never_asked_of_its_player():
    campaign = brigandyne("rule gm-rolls=manual", "add A rolls=manual", "apply A rhume secret")
    assert campaign.state()["question"]["by_gm"]
    assert campaign.state(viewer="A")["question"] is None


def test_a_secret_poison_resisted_does_not_stop_a_watch():
    lines = ["add A pv=9", "define z Diffus: force(1), latence(1h), effet(-9 PV)", "apply A z secret"]
    assert guerre_astrale(*lines, "advance 5h until").state()["elapsed"] == 5 * 3600


def test_players_get_neither_queued_dice_nor_an_npcs_numbers():
    campaign = brigandyne("add A", "add Ogre pv=777 FOR=88 npc", "dice 66", "damage Ogre 55")
    everything = json.dumps(
        [campaign.state(viewer="a"), campaign.log(viewer="a"), campaign.log(viewer="Ogre")]
    )
    assert not any(secret in everything for secret in ("777", "722", "88", "66", "55", "dice_left"))


def test_players_do_not_move_while_a_secret_die_waits():
    lines = [
        "add A pv=9",
        "apply A faim",
        "apply A grippe secret save=no incubation=5h",
        "rule gm-rolls=manual",
    ]
    campaign = played("brigandyne", 1, lines)
    before = seen(campaign, "A")
    for line in ("advance 3days", "answer 99"):
        campaign.do(line)
        assert campaign.world().pending.question.secret and seen(campaign, "A") == before
    campaign.do("answer auto")
    assert any("se sent mal" in line.text for line in seen(campaign, "A")[2])


def test_a_player_keeps_his_own_story_when_names_are_swapped():
    lines = ["add Anne,Bob pv=9", "apply Bob grippe secret save=no", "rename Anne Annette", "rename Bob Anne"]
    campaign = brigandyne(*lines)
    assert any("se sent mal" in line for line in campaign.log(viewer="Anne"))
    assert not any("se sent mal" in line for line in campaign.log(viewer="Annette"))
    campaign.do("dismiss Anne")
    campaign.do("add Bob")
    assert not any("se sent mal" in line for line in campaign.log(viewer="Bob"))


def test_a_fighter_offstage_leaves_no_trace_in_the_turn_order():
    lines = [
        "add A,B",
        "add Ombre npc offstage fear=2",
        "combat start A,Ombre,B",
        "next",
        "damage A 1 by=Ombre",
    ]
    campaign = played("brigandyne", 1, [*lines, "first-aid A by=Ombre"])
    state = seen(campaign, "A")[0]
    assert (state["order"], state["turn"]) == (["A", "B"], "A")
    assert "Ombre" not in repr(seen(campaign, "A"))
    campaign.do("enter Ombre")
    assert seen(campaign, "A")[0]["turn"] == "Ombre"


def test_a_doctor_does_not_stay_for_a_secret_that_has_not_shown():
    lines = ["add A pv=9", "dice 11", "doctor A skill=50", "damage A 5", "advance 1day"]
    with_it = played("brigandyne", 1, [lines[0], "apply A lepre secret save=no incubation=1year", *lines[1:]])
    assert seen(with_it, "A") == seen(played("brigandyne", 1, lines), "A")


def test_every_player_reads_of_the_pv_that_a_secret_takes_from_a_hero():
    campaign = played("brigandyne", 1, ["add A,B pv=9", "effect A Sort pv-2/1h secret", "advance 1h"])
    assert seen(campaign, "B")[2][-1].text == "A perd 2 PV → 7/9."


def told(campaign, viewer):
    return " ".join(line.text for line in seen(campaign, viewer)[2])


@pytest.mark.parametrize(
    ("game", "changes"),
    [("brigandyne", "MAG+30 armour+2 edge-1 vulnerable=feu"), ("guerre-astrale", "temperature+30 damage+2")],
)
def test_a_players_numbers_are_shown_without_a_secret_effect(game, changes):
    plain, cursed = (played(game, 1, [*PARTY[game], *it]) for it in ([], [f"effect A X {changes} secret"]))
    assert seen(plain, None)[0] != seen(cursed, None)[0]
    assert seen(plain, "A") == seen(cursed, "A")


def test_a_secret_heat_tires_without_being_named():
    lines = ["add A pv=9", "effect A X temperature+60 secret for=2h", "advance 3h"]
    campaign = played("guerre-astrale", 1, lines)
    assert "Chaleur" in told(campaign, None)
    assert "Fatigue +1" in told(campaign, "A")
    assert not any(word in repr(seen(campaign, who)) for who in ("A", TABLE) for word in ("Chaleur", "abri"))


@pytest.mark.parametrize(("game", "stat"), [("brigandyne", "END"), ("guerre-astrale", "robustesse")])
def test_a_roll_on_which_a_secret_bears_shows_no_target(game, stat):
    lines = ["add A pv=9 rolls=manual", f"effect A X {stat}+3 secret", f"test A {stat}"]
    campaign = played(game, 1, lines)
    state, his_board, _ = seen(campaign, "A")
    assert (state["question"]["need"], his_board.question.need) == (None, "")
    assert seen(campaign, None)[0]["question"]["need"]
    campaign.do("answer 12")
    assert "il fallait" in told(campaign, None)
    assert "il fallait" not in told(campaign, "A")


@pytest.mark.parametrize(
    "lines",
    [
        ["add N npc venom=arsenic", "damage A 1 by=N"],
        ["add N npc", "coat N arsenic", "damage A 1 by=N"],
        ["add N offstage", "coat N arsenic", "damage A 1 by=N", "enter N", "advance 1h"],
        ["add N offstage", "damage A 1 by=N toxin=arsenic"],
    ],
)
def test_a_poison_in_a_wound_is_secret_until_revealed(lines):
    campaign = played("brigandyne", 1, ["add A pv=90 END=1", *lines])
    assert not any("arsenic" in repr(seen(campaign, who)).lower() for who in ("A", TABLE))
    assert "vomissements" in told(campaign, "A")
    campaign.do("reveal A arsenic")
    assert "Arsenic" in told(campaign, TABLE)


def test_neither_a_fear_nor_a_copys_number_tells_of_someone_offstage():
    lines = ["add A", "add Spy offstage", "fear A spy turns=1", "fear A Spy turns=1", "model Goule pv=5"]
    campaign = played("brigandyne", 1, [*lines, "add Goule count=3 offstage", "add Goule count=2"])
    assert "spy" not in repr(seen(campaign, "A")).lower()
    assert list(seen(campaign, "A")[0]["characters"]) == ["A", "Goule-1", "Goule-2"]
    assert sorted(seen(campaign, None)[0]["characters"])[1:6] == [f"Goule-{n}" for n in range(1, 6)]


def test_no_summary_leaves_out_the_symptoms_of_a_secret():
    poisons = ["seve-du-moleau", "voile-de-brume", "lotus-jaune", "spores-veneneux", "araignee-lion"]
    doses = [f"apply A {id} secret save=no incubation={hours}h" for hours, id in enumerate(poisons, 1)]
    campaign = played(
        "brigandyne", 1, ["add A pv=900", *doses, "every 20min damage A 1", "advance 9h through"]
    )
    rows = summarise(campaign.entries()[-1].events, Words("fr", campaign.game), "A,1")
    assert [row.text.count("se sent mal") for row in rows] == [len(poisons)]
    assert "se sent mal" not in told(campaign, TABLE)
