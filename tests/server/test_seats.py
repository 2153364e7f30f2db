"""What a seat sees and may do, through the API, the pages and the streams."""

import sys

import pytest
from calling import content, message
from serving import following, talking, views

import chevet
from chevet.app.requests.seats.view import STORY_LINES
from chevet.views.viewer import TABLE

PARTY = ["add A,B pv=14 END=45 rolls=manual", "add Ogre pv=777 npc"]


class Player:
    def __init__(self, server, who):
        self.token = server.seat_token("c", who)
        self.client, self.base = server.client_for(self.token), f"/ui/seat/{self.token}"

    def view(self):
        reply = self.client.post(self.base, content=message("seat")).json()
        return reply.get("view") or reply.get("refusal") or reply

    def follow(self):
        return talking(f"{self.client.base_url}{self.base}", "seat", follow=True)

    def post(self, order, **headers):
        body = {"line": order} if isinstance(order, str) else order
        return self.client.post("/api/campaigns/c/commands", json=body, headers=headers)

    def all_he_gets(self):
        paths = [f"/seat/{self.token}", "/api/campaigns/c/state"]
        answers = [self.client.get(path) for path in paths]
        answers += [
            self.client.post(self.base, content=message("seat")),
            self.post("answer 5"),
            self.post("heal A 1"),
        ]
        return [(a.status_code, a.text, [h for h in a.headers.items() if h[0] != "date"]) for a in answers]


@pytest.fixture
def seat(server):
    server.new_campaign("brigandyne", "c", PARTY)
    players = []

    def take(who):
        players.append(Player(server, who))
        return players[-1]

    yield take
    for player in players:
        player.client.close()


def play_in_secret(server):
    server.do("c", "dice 1", "dice clear", "apply A grippe incubation=3days save=no secret", "undo", "redo")


def test_the_state_is_the_players_own(server, seat):
    server.do("c", "apply A serpent-d-ombre save=no secret", "damage Ogre 4")
    player = seat("A")
    with chevet.Campaign.open(server.folder / "c.chevet") as campaign:
        assert player.client.get("/api/campaigns/c/state").json() == campaign.state(viewer="A")
    got = " ".join(text for _, text, _ in player.all_he_gets()).lower().replace(player.token.lower(), "")
    got = got.replace(player.view()["tag"], "")
    assert "brûlure" in got
    for secret in ["serpent", "777", "773", "revision", server.token.lower()]:
        assert secret not in got


@pytest.mark.parametrize("who", ["A", "B", TABLE])
def test_secret_commands_change_not_a_byte(server, seat, who):
    # A full story, from which a secret command could push the oldest line.
    server.do("c", *["damage A,B 1", "heal A,B 1"] * (STORY_LINES // 4 + 1))
    player = seat(who)
    assert len(player.view()["story"]) == STORY_LINES
    before = player.all_he_gets()
    play_in_secret(server)
    assert player.all_he_gets() == before


def test_a_stream_is_silent_until_its_own_view_changes(server, seat):
    player = seat("A")
    with (
        player.follow() as replies,
        following(player.client, "/api/campaigns/c/events") as states,
        talking(f"{server.url}/ui/c/c", "screen", server.token, follow=True) as screens,
    ):
        seen = views(replies)
        next(seen), next(states)
        play_in_secret(server)
        revision = server.ask("c", "screen")["revision"]
        next(screen for screen in views(screens) if screen["revision"] == revision)
        server.do("c", "damage A 3")
        assert next(seen)["board"]["cards"][0]["pv"] == next(states)["characters"]["A"]["pv"] == 11


def test_the_story_follows_undo_and_what_replaces_it(server, seat):
    player = seat("A")
    for lines, newest in [(["damage A 3"], "perd 3"), (["undo", "damage A 5"], "perd 5"), (["undo"], "Ogre")]:
        server.do("c", *lines)
        assert newest in player.view()["story"][0]["text"]


def test_a_player_gives_his_own_dice_and_gets_no_result(server, seat):
    server.do("c", "test A,B END")
    a, b = seat("A"), seat("B")
    assert a.view()["board"]["question"]["chance"] is None and b.view()["board"]["question"] is None
    assert b.post("answer 12").status_code == seat(TABLE).post("answer 12").status_code == 403
    assert a.post("answer 101").status_code == 422
    done = a.post("answer 12").json()
    assert set(done) == {"result", "story", "moved"} and "12" in done["story"][0]
    assert a.post("answer 12").status_code == 403
    assert b.post({"verb": "answer", "value": "roll"}).json()["result"] == {}
    assert server.state("c")["question"] is None


def test_a_player_may_do_nothing_else(server, seat):
    player = seat("A")
    batch = {"verb": "batch", "commands": [{"verb": "heal", "who": "A", "amount": 1}]}
    others = [
        "heal A 5",
        "undo",
        "next",
        "odds A 1day",
        "danger grippe",
        "coming",
        "dice 1",
        "correct 1",
        "",
        batch,
    ]
    for lines, orders in [
        (["damage A 3"], [*others, "remove A enflamme"]),
        (["test A END"], [*others, "answer auto", "answer success", "answer reussite-critique"]),
    ]:
        revision = server.do("c", *lines)["revision"]
        for order in orders:
            assert player.post(order).json()["code"] == "seat-limits", order
        assert server.ask("c", "screen")["revision"] == revision


def test_the_gms_dice_are_neither_shown_nor_taken(server, seat):
    player = seat("A")
    before = player.all_he_gets()
    server.do("c", "rule gm-rolls=manual", "apply A grippe incubation=3days secret")
    assert server.state("c")["question"]["who"] == "A"
    assert player.all_he_gets() == before


def test_a_player_takes_only_the_offers_on_his_own_card(server, seat):
    server.do("c", "apply A,B enflamme for=ever")
    a, b = seat("A"), seat("B")
    [offer] = a.view()["board"]["cards"][0]["offers"]
    assert b.post(offer["command"]).status_code == 403
    assert a.post(offer["command"] | {"who": ["A", "B"]}).status_code == 403
    assert a.post(offer["command"]).status_code == 200
    assert [server.state("c")["characters"][who]["conditions"] for who in "AB"] == [[], ["enflamme"]]


def test_an_offer_refused_for_a_secret_roll_does_not_name_it(server, seat):
    server.do("c", "apply A enflamme for=ever", "rule gm-rolls=manual", "apply B grippe secret")
    player = seat("A")
    refused = player.post(player.view()["board"]["cards"][0]["offers"][0]["command"]).json()
    assert refused["code"] == "seat-wait" and "1d" not in refused["message"]


def test_a_die_meant_for_one_question_never_answers_the_next(server, seat):
    server.do("c", "test A END")
    player = seat("A")
    tag = player.view()["tag"]
    server.do("c", "answer 50", "test A FOR")
    assert player.post("answer 12", **{"If-Match": tag}).json()["code"] == "stale"
    assert player.post("answer 12", **{"If-Match": player.view()["tag"]}).status_code == 200


def test_a_seat_opens_one_campaign(server, seat):
    server.new_campaign("brigandyne", "d", PARTY)
    player = seat("A")
    assert {player.client.get(f"/api/campaigns/{name}/state").status_code for name in "de"} == {403}


def test_the_gms_cookie_does_not_widen_a_seats_page(server, seat):
    player = seat("A")
    assert server.client.post(player.base, content=message("seat")).json()["view"] == player.view()
    assert "seat-limits" in server.client.post(player.base, content=message("play", command="heal A 1")).text


def test_revoking_cuts_the_streams_and_spares_the_others(server, seat):
    a, b = seat("A"), seat("B")
    with (
        a.follow() as replies,
        following(a.client, "/api/campaigns/c/events") as states,
    ):
        seen = views(replies)
        next(seen), next(states)
        server.ask("c", "revoke-seat", id=server.ask("c", "seats")["places"][0]["id"])
        server.do("c", "damage A 1")
        assert list(seen) == list(states) == []
    assert {status for status, _, _ in a.all_he_gets()} == {401}
    assert b.view()["board"] and seat("A").token != a.token


def test_seats_outlive_a_restart_and_a_renaming_and_stay_out_of_the_file(server, seat):
    player, token = seat("A"), server.token
    view = player.view()
    server.stop()
    server.start()
    assert server.token == token and player.view() == view
    with player.follow() as replies:
        seen = views(replies)
        next(seen)
        server.ask(None, "rename-campaign", name="c", to="d")
        renamed = next(seen)
    assert (renamed["campaign"], renamed["board"]) == ("d", view["board"])
    backup = content(server.ask(None, "backup", name="d"))
    assert token.encode() not in backup and player.token.encode() not in backup


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted")
def test_a_seat_does_not_pass_to_a_new_campaign_of_the_same_name(server, seat):
    player = seat("A")
    (server.folder / "c.chevet").unlink()
    assert player.view()["code"] == "seat-closed"
    server.ask(None, "create-campaign", name="c", game="brigandyne")
    assert player.view()["code"] == "no-seat"
