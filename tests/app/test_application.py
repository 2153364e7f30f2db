"""An evening through the application alone, and what holds for every request."""

import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from calling import Refused, Screen, Table, message, patched, upload
from hypothesis import given, settings
from hypothesis import strategies as st

from chevet.app.messages import request_types
from chevet.app.requests.pages import UI
from chevet.core.job import finish
from chevet.core.refusal import Refusal

TOOLS = Path(__file__).parents[2] / "tools"
LONG_ILLNESS = ["set Aubin pv=200/200", "apply Aubin lepre save=no", "apply Aubin verdasse save=no"]
PARTY = ["add Aubin pv=14 END=45 metal=3", "add Berthe pv=11"]


def test_an_import_a_fight_a_prognosis_and_a_seat_need_no_server(gm):
    name = gm.ask("create-campaign", name="Hiver", game="brigandyne")["name"]
    screen = gm.at(name)
    assert screen.ask("page")["scripts"][-1] == "ui/screen/main.js"
    wish = {"sources": [upload("Nom;PV;END\nAubin;14;45\nBerthe;11;35")]}
    preview = screen.ask("preview-import", wish=wish)
    assert screen.ask("import", wish=wish, revision=preview["revision"])["names"] == ["Aubin", "Berthe"]

    screen.do("add Bandit pv=8 npc", "combat start Bandit,Aubin", "damage Aubin 13 by=Bandit", "next")
    board = screen.ask("screen")["board"]
    assert (board["combat"]["turn"], board["cards"][0]["pv"]) == ("Aubin", 1)
    screen.do("combat end", "set Aubin rolls=manual")

    # At 1 PV, the venom fells him exactly when he fails his END of 45.
    odds = screen.do('odds Aubin 1h if="apply Aubin serpent-d-ombre"')["result"]
    assert odds["down"] == pytest.approx(0.55)
    assert "Aubin" in json.dumps(
        screen.ask("prognosis", who=["Aubin"], plans=[{"label": "", "commands": []}])
    )

    phone = screen.seat("Aubin")
    screen.do("test Aubin END")
    seen = phone.ask("seat")
    assert (seen["who"], seen["board"]["question"]["dice"]) == ("Aubin", "1d100")
    assert "38" in phone.ask("play", command="answer 38", tag=seen["tag"])["story"][0]
    assert screen.state()["question"] is None


def test_the_application_loads_no_server_thread_pool_or_numpy():
    code = (
        "import sys, chevet.app.application, chevet.app.messages as m; m.request_types(); "
        "print(*sorted({'starlette', 'uvicorn', 'asyncio', 'ssl', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_a_seat_may_ask_five_things_and_no_other(gm):
    phone = gm.start("brigandyne", "c", PARTY).seat("Aubin")
    open_to_seats = set()
    for kind in request_types():
        if kind.for_seats:
            open_to_seats.add(kind.__struct_config__.tag)
        else:
            with pytest.raises(Refusal, match="réservé au MJ"):
                gm.app.call(kind(**dict.fromkeys(kind.__struct_fields__)), phone.caller)
    assert open_to_seats == {"page", "seat", "state", "play", "journal"}


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff",
        b"[]",
        message("nothing"),
        message("story"),
        message("story", before="1"),
        message("screen", extra=1),
        message("play", "x" * 201, command="next"),
        b'{"request": {"ask": "play", "command": {"verb": ' + b"[" * 100_000 + b"]" * 100_000 + b"}}}",
    ],
    ids=range(9),
)
def test_a_malformed_message_is_refused_in_words(gm, data):
    refused = json.loads(gm.app.reply(data, gm.start("brigandyne", "c").caller))["refusal"]
    assert refused["code"] == "bad-request" and "mal formée" in refused["message"]


def test_what_needs_a_campaign_or_the_installed_edition_says_so(gm):
    assert gm.refusal("screen").code == "needs-campaign"
    gm.start("brigandyne", "c")
    assert gm.ask("page")["installed"] is False
    assert gm.refusal("quit").code == gm.refusal("phones", on=True).code == "needs-installation"


def test_a_change_sent_again_with_its_id_is_done_once(gm):
    gm.start("brigandyne", "c", PARTY)
    replies = {gm.reply("play", "one", command="damage Berthe 2") for _ in range(3)}
    assert len(replies) == 1 and gm.state()["characters"]["Berthe"]["pv"] == 9
    assert gm.refusal("play", "one", command="damage Berthe 3").code == "key-reused"
    home = gm.at()
    assert {home.ask("create-demo", "two", game="brigandyne", id="ecluse")["name"] for _ in range(2)} == {
        "Démo Brigandyne"
    }
    for _ in range(2):
        assert home.ask("rename-campaign", "three", name="c", to="d") == {"name": "d"}


@pytest.mark.parametrize(("line", "pv"), [("damage Berthe 2", 8), ("undo", 11)])
def test_a_change_sent_again_after_a_restart_is_done_once(tmp_path, line, pv):
    with closing(Table(tmp_path)) as before:
        before.start("brigandyne", "c", [*PARTY, "damage Berthe 1"])
        first = before.reply("play", "one", command=line)
    with closing(Table(tmp_path)) as restarted:
        after = restarted.at("c")
        assert after.refusal("play", "one", command="heal Berthe 1").code == "key-reused"
        assert after.reply("play", "one", command=line) == first
        assert after.state()["characters"]["Berthe"]["pv"] == pv


def test_a_change_cannot_be_followed(gm):
    gm.start("brigandyne", "c", PARTY)
    subscription = gm.app.follow(message("play", command="damage Berthe 1"))
    assert b"bad-request" in subscription.poll(gm.caller)
    assert gm.state()["characters"]["Berthe"]["pv"] == 11


def test_a_slow_question_reports_its_progress_and_can_be_stopped(gm):
    gm.start(
        "brigandyne",
        "c",
        PARTY + LONG_ILLNESS,
    )
    shares = []

    def stop(share):
        shares.append(share)
        raise Refusal("cancelled")

    reply = json.loads(gm.app.reply(message("play", command="odds Aubin 300days"), gm.caller, stop))
    assert reply["refusal"]["code"] == "cancelled" and len(shares) == 1 and 0 <= shares[0] <= 1


def test_with_one_thread_a_hit_lands_between_two_slices_of_a_question(gm):
    gm.start("brigandyne", "c", PARTY + LONG_ILLNESS)
    question = gm.app.replying(message("play", "id", command="odds Aubin 300days"), gm.caller)
    next(question)
    revision = gm.do("damage Berthe 1")["revision"]
    assert json.loads(finish(question))["view"]["revision"] == revision - 1


def test_only_a_games_own_data_reaches_the_scripts_untyped(tmp_path):
    subprocess.check_call([sys.executable, TOOLS / "declarations.py", tmp_path / "views.d.ts"])
    declared = (tmp_path / "views.d.ts").read_text(encoding="utf-8")
    untyped = set(re.findall(r'(\w+)"?\??: [^;:"]*\bany\b', declared))
    assert untyped <= {"command", "commands", "entry", "result", "view"}
    assert re.findall(r'"([\w-]+)": .*view: [^;]*\bany\b', declared) == ["state"]


def test_every_script_that_could_read_a_view_is_checked_and_only_one_carries_requests():
    scripts = {path: path.read_text(encoding="utf-8") for path in UI.parent.rglob("*.js")}
    unchecked = {path.name for path, text in scripts.items() if not text.startswith("// @ts-check")}
    assert unchecked <= {"icons.js", "support.js", "theme.js", "typography.js"}
    carriers = {path for path, text in scripts.items() if re.search(r"\bfetch\(|WebSocket|EventSource", text)}
    assert {path.name for path in carriers if "browser" not in path.parts} == {"transport.js"}


def test_a_hit_sends_what_changed(gm):
    gm.start("brigandyne", "c", [*PARTY, "add Garde pv=9 npc count=100", "damage Aubin 4"])
    news = gm.follow("screen")
    assert len(news()) > 20_000 and news() is None
    gm.do("damage Garde-50 2")
    assert len(news()) < 1_500


LINES = [
    "damage Aubin 4",
    "add Rat npc count=2",
    "dismiss Berthe",
    "rename Aubin Albin",
    "apply tous grippe save=no",
    "combat start tous",
    "next",
    "advance 3days",
    "set tous rolls=manual",
    "test tous END",
    "answer 40",
    "undo",
    "damage Aubin 20",
    "buy Berthe potion pv=3",
    "rule gm-rolls=manual",
]


@settings(max_examples=15)
@given(lines=st.lists(st.sampled_from(LINES), min_size=3, max_size=8))
def test_a_patched_view_is_the_view_that_a_new_start_would_give(gm, lines):
    gm.start("brigandyne", f"c{len(gm.app.library.files())}", PARTY)
    screens = [(gm, "screen"), (gm.seat("Aubin"), "seat"), (gm.seat(""), "seat")]
    followed = [screen.follow(ask) for screen, ask in screens]
    views = [json.loads(news())["view"] for news in followed]
    for line in lines:
        gm.reply("play", command=line)
        for index, (screen, ask) in enumerate(screens):
            for edit in json.loads(followed[index]() or "{}").get("patch", []):
                views[index] = patched(views[index], *edit)
            with closing(Table(gm.folder)) as afresh:
                assert views[index] == Screen(afresh.app, screen.caller.campaign, screen.caller.viewer).ask(
                    ask
                )


def test_other_tabs_are_told_of_a_renaming_and_of_a_discarding(gm):
    gm.start("brigandyne", "c", PARTY)
    news = gm.follow("screen")
    news()
    gm.at().ask("rename-campaign", name="c", to="d")
    gm.at().ask("create-campaign", name="c", game="brigandyne")
    assert (json.loads(news()), news()) == ({"moved": "d"}, None)
    news = gm.at("d").follow("screen")
    news()
    gm.at().ask("discard-campaign", name="d")
    assert json.loads(news())["refusal"]["code"] == "campaign-discarded"
    with pytest.raises(Refused, match="renommée"):
        gm.at().ask("backup", name="d")


def test_another_games_campaign_copied_over_an_open_one_reloads_its_tabs(gm):
    news = gm.start("brigandyne", "c", PARTY).follow("screen")
    news()
    gm.at().ask("create-campaign", name="d", game="guerre-astrale")
    (gm.folder / "c.chevet").write_bytes((gm.folder / "d.chevet").read_bytes())
    assert json.loads(news()) == {"moved": "c"}
    assert gm.state()["game"] == "guerre-astrale"
