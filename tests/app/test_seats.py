"""Seats follow their character, and learn nothing of what the GM keeps to himself."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from calling import Screen, Table

PARTY = ["add Anne,Bob pv=14 END=45 rolls=manual", "add Ogre pv=20 npc"]
FROZEN = Path(__file__).parents[1] / "storage" / "frozen" / "brigandyne-v1.chevet"


def place(gm, who):
    return next(place for place in gm.ask("seats")["places"] if place["who"] == who)


def seated(gm, token):
    return Screen(gm.app, *gm.app.library.seated(token))


def take_seat(gm, who):
    gm.ask("give-seat", id=place(gm, who)["id"])
    return seated(gm, place(gm, who)["token"])


def test_a_seat_follows_its_character_through_renames_dismissal_and_undo(gm):
    gm.start("brigandyne", "c", PARTY)
    anne = take_seat(gm, "Anne")
    gm.do(
        "rename Anne Annette", "rename Bob Anne", "apply Anne serpent-d-ombre save=no secret", "test Anne END"
    )
    assert anne.ask("seat")["who"] == anne.ask("page")["who"] == "Annette"
    assert b"lure" not in anne.reply("seat") and "brûlure" in gm.seat("Anne").reply("seat").decode().lower()
    assert anne.refusal("play", command="answer 5").code == "seat-limits"
    assert place(gm, "Annette")["token"] and not place(gm, "Anne")["token"]
    gm.do("answer 5", "dismiss Annette", "add Annette pv=3")
    assert anne.ask("seat")["who"] == "" and not place(gm, "Annette")["token"]
    gm.do("undo", "undo")
    assert anne.ask("seat")["who"] == "Annette"


def test_a_seat_given_by_the_first_release_still_opens_its_character(tmp_path):
    path = Path(shutil.copy(FROZEN, tmp_path / "c.chevet")).resolve()
    keys = {"gm": "old-gm", "seats": [{"token": "old-seat", "file": str(path), "who": "Aubin"}]}
    (tmp_path / "keys.json").write_text(json.dumps(keys), encoding="utf-8")
    with closing(Table(tmp_path)) as home:
        assert home.app.library.keys.is_gm("old-gm")
        assert seated(home, "old-seat").ask("seat")["who"] == "Aubin"
        assert place(home.at("c"), "Aubin")["token"] == "old-seat"


def test_only_a_hero_or_the_shared_screen_has_a_seat(gm):
    gm.start("brigandyne", "c", PARTY)
    seating = gm.ask("give-seat", id="")
    assert [(one["who"], bool(one["token"]), one["qr"]) for one in seating["places"]] == [
        ("Anne", False, None),
        ("Bob", False, None),
        ("", True, None),
    ]
    assert gm.refusal("give-seat", id=gm.seat("Ogre").caller.viewer).code == "seat-npc"
    assert gm.refusal("give-seat", id="nobody").code == "stale"
    assert gm.ask("shelf")["campaigns"][0]["seats"] == 1


def test_a_player_cannot_destroy_the_gms_redo(gm):
    anne = gm.start("brigandyne", "c", [*PARTY, "apply Anne enflamme for=ever"]).seat("Anne")
    gm.do("damage Ogre 5", "undo")
    [offer] = anne.ask("seat")["board"]["cards"][0]["offers"]
    refused = anne.refusal("play", command=offer["command"])
    assert (refused.code, "annuler" in refused.message) == ("seat-wait", True)
    gm.do("redo")
    assert gm.state()["characters"]["Ogre"]["pv"] == 15
    assert anne.do(offer["command"])["story"]


def test_a_die_typed_for_one_days_save_never_counts_for_the_next(gm):
    anne = gm.start("brigandyne", "c", [*PARTY, "apply Anne gauchere save=no", "advance 3days"]).seat("Anne")
    first = anne.ask("seat")
    gm.do("answer 99")
    second = anne.ask("seat")
    assert first["board"]["question"] == second["board"]["question"] is not None
    assert anne.refusal("play", command="answer 99", tag=first["tag"]).code == "stale"
    assert anne.ask("play", command="answer 99", tag=second["tag"])["story"]


def test_two_seats_may_use_one_request_id(gm):
    gm.start("brigandyne", "c", [*PARTY, "test Anne,Bob END"])
    for who in ("Anne", "Bob"):
        assert who in gm.seat(who).ask("play", "same", command="answer 12")["story"][0]


ANSWERS = ["answer 0", "answer 1", "answer 7", "answer 100", "answer 101", "answer success", "answer roll"]


@pytest.mark.parametrize(
    "line",
    [
        "apply Anne grippe secret",
        "apply Anne lotus-jaune secret",
        "test Ogre END",
        "damage Ogre 2d6",
    ],
)
def test_a_refusal_tells_nothing_of_the_gms_die(gm, line):
    gm.start("brigandyne", "c", [*PARTY, "rule gm-rolls=manual", "set Ogre rolls=manual"])
    anne = gm.seat("Anne")
    before = [anne.reply("play", command=answer) for answer in ANSWERS]
    gm.do(line)
    assert gm.state()["question"]
    assert [anne.reply("play", command=answer) for answer in ANSWERS] == before
    assert len(set(before)) == 1


PUBLIC = [
    "add Anne,Bob pv=14 END=45",
    "damage Anne 4",
    "add Garde pv=8 npc count=2",
    "advance 1day",
    "add Clovis pv=9",
    "combat start all",
    "next",
    "combat end",
    "apply Anne enflamme",
    "remove Anne enflamme",
    "advance 3days",
]
SECRETS = {
    "a latent disease": ["apply Anne lepre secret save=no incubation=50days"],
    "someone offstage": [
        "add Spectre pv=9 npc offstage count=2",
        "damage Spectre-1 1",
        "apply Spectre-2 grippe save=no",
    ],
    "a hero offstage": ["add Espion pv=9 offstage count=2", "team Garde Espion-1,Anne", "heal Espion-1 1"],
    "a model and a prepared scene": ["model Troll pv=30", "prepare Piege damage @ 3"],
    "the agenda": ["remind 90days Le traître revient", "later 80days damage Anne 3"],
    "a private note": ["note Anne ment about=Anne"],
    "a secret roll": ["dice 4", "roll 1d6 embuscade"],
    "a secret test": ["dice 4", "test Anne PER secret"],
    "a secret effect": ["effect Bob Marque secret"],
    "queued dice": ["dice 3", "dice clear"],
    "an undone command": ["apply Bob grippe secret save=no incubation=9days", "undo"],
}


def all_a_seat_gets(gm, name, secrets):
    """Every reply and push to a phone and to the TV, with `secrets` played after each public command."""
    table = gm.start("brigandyne", name, PUBLIC[:1]).at(name)
    seats = [table.seat("Anne"), table.seat("")]
    streams, heard = [seat.follow(ask) for seat in seats for ask in ("seat", "state")], []

    def listen():
        heard.extend(filter(None, (news() for news in streams)))

    listen()
    for line in PUBLIC[1:]:
        for secret in secrets:
            table.do(secret)
            listen()
        table.do(line)
        listen()
        for seat in seats:
            heard += [seat.reply("page"), seat.reply("seat"), seat.reply("play", command="answer 5")]
    gm.ask("discard-campaign", name=name)
    return heard


@pytest.mark.parametrize("secrets", SECRETS.values(), ids=SECRETS)
def test_a_seat_gets_the_same_bytes_with_and_without(gm, secrets):
    assert all_a_seat_gets(gm, "c", secrets) == all_a_seat_gets(gm, "c", [])
