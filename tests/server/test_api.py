"""The public routes, as the GM."""

import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import following, talking, views

import chevet
from chevet.app import once
from chevet.core import engine
from chevet.games import MODULES, load_game
from chevet.storage import receipts
from chevet.views import queries

API = "/api/campaigns/c"
HIT = {"line": "damage A 1"}


@pytest.fixture
def table(server):
    server.new_campaign("brigandyne", "c", ["add A pv=20"])
    return server


def post(server, order, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return server.client.post(f"{API}/commands", json=order, headers=named)


def pv(server):
    return server.state("c")["characters"]["A"]["pv"]


def test_lines_and_typed_commands_are_played_and_saved(table):
    done = post(table, {"line": "damage A 3"}).json()
    assert (done["revision"], done["moved"], len(done["story"])) == (2, None, 1)
    assert "A perd 3 PV" in done["story"][0]
    post(table, {"verb": "damage", "who": ["A"], "parts": [{"amount": 6, "type": "acide"}]})
    assert pv(table) == 11
    with chevet.Campaign.open(table.folder / "c.chevet") as campaign:
        assert campaign.state() == table.state("c")
    assert table.do("c", "dice 12", "test A END")["result"]["success"] is True
    assert table.do("c", "undo")["moved"] == "test A END"


def test_a_refusal_has_a_code_and_a_message_in_the_language_asked(table):
    for language, word in [("fr", "personnage"), ("en", "character")]:
        response = table.client.post(f"{API}/commands?lang={language}", json={"line": "damage Zed 3"})
        assert response.status_code == 422 and set(response.json()) == {"code", "message"}
        assert word in response.json()["message"]


def test_malformed_requests_are_refused(table):
    deep = b'{"verb": "batch", "commands": ' + b"[" * 100_000 + b"]" * 100_000 + b"}"
    for body in [
        b"",
        b"[]",
        b"{",
        b"\xff",
        b"{}",
        b'{"line": 3}',
        b'{"line": "\xff"}',
        b'{"line": "next", "x": 1}',
        b'{"verb": 3}',
        b'{"verb": "heal"}',
        b'{"line": "\\ud800"}',
        deep,
    ]:
        response = table.client.post(f"{API}/commands", content=body)
        assert response.status_code == 422 and response.json()["message"], body[:40]
    assert post(table, HIT, If_Match="soon").status_code == 400
    assert table.client.get(f"{API}/commands").json()["code"] == "bad-method"
    assert table.client.get("/api/campaigns/d/state").json()["code"] == "no-campaign"
    assert pv(table) == 20


def test_a_retried_request_applies_once(table):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: post(table, HIT, Idempotency_Key="k"), range(6)))
    assert {(answer.status_code, answer.content) for answer in answers} == {(200, answers[0].content)}
    assert pv(table) == 19
    assert post(table, {"line": "damage A 5"}, Idempotency_Key="k").json()["code"] == "key-reused"
    post(table, HIT, Idempotency_Key="other")
    assert pv(table) == 18


def test_a_refused_request_may_be_tried_again_with_its_key(table):
    assert post(table, {"line": "damage B 1"}, Idempotency_Key="k").status_code == 422
    table.do("c", "add B pv=5")
    assert post(table, {"line": "damage B 1"}, Idempotency_Key="k").status_code == 200


def test_a_kept_answer_goes_only_to_the_token_that_asked(table):
    post(table, HIT, Idempotency_Key="k")
    for token, status in [("wrong", 401), (table.seat_token("c", "A"), 403)]:
        assert post(table, HIT, Idempotency_Key="k", Authorization=f"Bearer {token}").status_code == status


def test_only_the_latest_answers_are_kept(table, monkeypatch):
    monkeypatch.setattr(once, "MOST_ANSWERS", 2)
    monkeypatch.setattr(receipts, "MOST", 2)
    for key in "abcc":
        post(table, HIT, Idempotency_Key=key)
    assert pv(table) == 17
    post(table, HIT, Idempotency_Key="a")
    assert pv(table) == 16


def test_two_screens_at_one_revision_do_not_double_an_effect(table):
    with ThreadPoolExecutor(4) as pool:
        statuses = sorted(pool.map(lambda _: post(table, HIT, If_Match='"1"').status_code, range(4)))
    assert (statuses, pv(table)) == ([200, 409, 409, 409], 19)


def test_the_stream_follows_this_server_and_other_programs(table):
    with following(table.client, f"{API}/events") as states:
        assert next(states) == table.state("c")
        post(table, HIT)
        assert next(states)["characters"]["A"]["pv"] == 19
        with chevet.Campaign.open(table.folder / "c.chevet") as campaign:
            campaign.do("damage A 4")
        assert next(states)["characters"]["A"]["pv"] == 15


def test_the_screens_stream_sends_what_its_route_gives(table):
    with talking(f"{table.url}/ui/c/c", "screen", table.token, follow=True) as replies:
        screens = views(replies)
        assert next(screens)["revision"] == 1
        post(table, HIT)
        assert next(screens) == table.ask("c", "screen")


def test_a_prognosis_does_not_hold_up_a_hit(table, monkeypatch):
    began, may_end, ask = threading.Event(), threading.Event(), queries.ask

    def slow_ask(*arguments):
        began.set()
        assert may_end.wait(30)
        return ask(*arguments)

    monkeypatch.setattr(queries, "ask", slow_ask)
    with ThreadPoolExecutor(1) as pool:
        odds = pool.submit(post, table, {"line": "odds A 1h"})
        assert began.wait(30)
        assert post(table, HIT).status_code == 200
        may_end.set()
        assert odds.result().json()["result"]["down"] == 0


def test_an_unexpected_failure_shows_no_traceback(table, monkeypatch, caplog):
    monkeypatch.setattr(queries, "ask", lambda *_: 1 / 0)
    response = post(table, {"line": "odds A 1h"})
    assert (response.status_code, response.json()["code"]) == (500, "server-fault")
    assert "ZeroDivisionError" in caplog.text and "ZeroDivisionError" not in response.text


def test_the_schema_has_the_public_routes_and_every_typed_command(server):
    schema = server.client.get("/api/openapi.json").json()
    served = {route.path_format for route in server.app.routes if route.path.startswith("/api/campaigns")}
    assert set(schema["paths"]) == served
    shapes = schema["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/(.*?)"', json.dumps(schema))) <= set(shapes)
    for game in MODULES:
        commands = [shapes[choice["$ref"].rpartition("/")[2]] for choice in shapes[game]["oneOf"]]
        verbs = [command["properties"]["verb"]["enum"][0] for command in commands]
        assert verbs == [verb.name for verb in load_game(game).verbs]


def test_a_slow_question_reports_progress_stands_aside_and_stops_when_its_socket_closes(table, monkeypatch):
    stopped, played, steps = threading.Event(), [], []

    def endless(*_):
        try:
            while True:
                yield 0.25
                steps.append(None)
        finally:
            stopped.set()

    def watched_play(*arguments, **options):
        before = len(steps)
        time.sleep(0.02)
        played.append(len(steps) - before)
        return play(*arguments, **options)

    play = engine.play
    monkeypatch.setattr(queries, "ask", endless)
    monkeypatch.setattr(engine, "play", watched_play)
    with talking(f"{table.url}/ui/c/c", "play", table.token, command="odds A 1h") as replies:
        assert next(reply for reply in replies if reply["progress"]) == {"progress": 0.25}
        assert post(table, HIT).status_code == 200
        assert played[0] <= 1 and not stopped.is_set()
    assert stopped.wait(30)


def test_the_journal_is_searched(table):
    table.do("c", "add B pv=9", "note Traître about=A", "damage A 1", "damage B 1")
    found = table.client.get(f"{API}/journal?lang=fr&who=a&search=traitre")
    assert found.json() == {"story": ["Jour 1, 08:00 — Note (A) : Traître"], "has_older": False}
    assert table.client.get(f"{API}/journal?who=A&last=1").json()["has_older"]
    for query, code in (
        ("last=0", "bad-request"),
        ("serch=x", "bad-request"),
        ("who=Z", "unknown-word-among"),
    ):
        assert table.client.get(f"{API}/journal?{query}").json()["code"] == code
