"""Over random play with every verb: a summary tells the truth, and a secret that lies still tells nothing."""

import random
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from properties.tables import attempt, draw_line, is_calm, seat

from chevet.games import MODULES
from chevet.views import gist
from chevet.views.board import board
from chevet.views.state import public_state
from chevet.views.story import see, tell
from chevet.views.summary import story, summarise, within
from chevet.views.viewer import GM, TABLE
from chevet.wording.words import Words

SEEDS = st.integers(0, 2**32)
SEATS = ("A,1", "B,2", TABLE)
every_game = pytest.mark.parametrize("game", MODULES)

EVENTFUL = {
    "brigandyne": ("every 5h test all END", "every 7h test B 30", "epidemic verdasse among=all contacts=all"),
    "guerre-astrale": ("every 5h test all 0", "every 9h strain all", "set B temperature=-25"),
}
ROLLS = re.compile(r"(\d+) rolls?(?:, (\d+) failed| (passed|failed))")
OWN_PV = re.compile(r"(?:−(\d+))?/?(?:\+(\d+))? PV → (−?\d+)/(\d+)")
LOSS = re.compile(r"[Ll]oses (\d+) PV[^:→]*: (.*?) →")
TERM = re.compile(r"(?:^|([+−]) )(?:\d*d\d+\S* \((−?\d+)\)|(−?\d+))")


def number(text):
    return int((text or "0").replace("−", "-"))


def check_figures(row, seen):
    events = [event for event, _ in seen if event.who]
    if claim := ROLLS.search(row.text):
        outcomes = [event.params["outcome"] for event, reading in seen if "outcome" in reading.shown]
        failures = sum(outcome.startswith(("echec", "failure")) for outcome in outcomes)
        said = {"passed": 0, "failed": int(claim[1]), None: number(claim[2])}[claim[3]]
        assert (int(claim[1]), said) == (len(outcomes), failures), row.text
    if row.who and (claims := [claim for claim in OWN_PV.findall(row.text) if any(claim[:2])]):
        lost, gained, pv, pv_max = map(number, claims[-1])
        moves = [event for event in events if "pv_max" in event.params]
        taken = sum(e.params["points"] for e in moves if e.name in ("hit", "hurt"))
        assert lost == taken + sum(e.params.get("lost", 0) for e in moves), row.text
        assert gained == sum(e.params.get("points", 0) for e in moves) - taken, row.text
        assert (pv, pv_max) == (moves[-1].params["pv"], moves[-1].params["pv_max"]), row.text
    for mark, name in (("Down", "down"), ("Dead", "died"), ("Over", "ended")):
        if re.search(rf"(^|\. ){mark}\b(?! drunk)", row.text):
            assert any(event.name == name for event in events), row.text
    assert not re.search(r"\b1 (characters|others|rolls|times)\b", f"{row.label} {row.text}")


def check_marks(seen, words):
    """Each one is named as often as it happened to him, and what is weighty starts and ends as it did."""
    marks = gist.find_marks(seen, words)
    for who in {event.who for event, _ in seen}:
        own = [(event, reading) for event, reading in seen if event.who == who and reading.weight]
        assert sum(mark.names[who] for mark in marks) == len(own)
        falls = [event.name for event, _ in own if event.name in ("down", "up")]
        said = [m.text for m in marks if m.names[who] and m.text in ("Down", "Above 0 PV again")]
        if said and len(said) >= len(set(falls)):
            assert [text == "Down" for text in (said[0], said[-1])] == [
                falls[0] == "down",
                falls[-1] == "down",
            ]


def check_sums(events, words):
    for line in tell(events, words, GM):
        if loss := LOSS.search(line.text):
            terms = [number(sign + (rolled or plain)) for sign, rolled, plain in TERM.findall(loss[2])]
            assert sum(terms) == int(loss[1]), line.text


@every_game
@settings(max_examples=12)
@given(seed=SEEDS)
def test_every_count_and_claim_of_a_summary_agrees_with_its_events(game, seed):
    campaign, chance = seat(game, seed), random.Random(seed)
    words = Words("en", campaign.game)
    setting = [*chance.sample(EVENTFUL[game], 2), "every 11h damage all 1d6", "every 13h heal all 1d8"]
    crowd = ["add G count=9 pv=6"] * chance.randrange(2)
    for line in [*crowd, *setting, *[None] * 20, "combat end", "dice clear", "skip"]:
        if line == "skip":
            line = (
                f"advance {chance.choice(('20h', '4days')) if is_calm(campaign.world()) else '3min'} through"
            )
        done = attempt(campaign, line or draw_line(chance, campaign))
        events = done.events if done else []
        check_sums(events, words)
        for viewer in (GM, *SEATS):
            told, seen = story(events, words, viewer), see(events, words, viewer)
            check_marks(seen, words)
            for row in (*told.days, *told.people):
                check_figures(row, within(seen, row.part))


OFFSTAGE = [
    "add Spy pv=900 npc offstage",
    "add D count=3 pv=5 offstage",
    "effect Spy Y pv-1/1day",
    "note Caché about=Spy public",
]
# Their dice are queued: a seeded secret die moves on the stream that later secret dice come from.
SECRETS = {
    "brigandyne": [
        OFFSTAGE,
        ["apply A,B verdasse secret save=no incubation=9years"],
        ["apply A arsenic secret save=no incubation=9years", "dice 5 95", "test A,B END secret"],
        ["effect A Voile MAG+30 armour+2 vulnerable=feu secret"],
    ],
    "guerre-astrale": [
        OFFSTAGE,
        [
            "apply A,B maladie-exemple secret incubation=9years",
            "dice 2 19",
            "test A,B 3 secret",
            "dice clear",
        ],
        ["effect A Voile robustesse+2 vulnerable=feu secret"],
    ],
}


def seat_bytes(campaign, done, words):
    game, world = campaign.game, campaign.world()
    return [
        msgspec.json.encode(
            (
                public_state(game, world, viewer),
                board(game, world, words, viewer),
                summarise(done.events if done else [], words, viewer),
            )
        )
        for viewer in SEATS
    ]


@every_game
@settings(max_examples=25)
@given(seed=SEEDS)
def test_a_secret_that_has_not_acted_changes_no_byte_that_a_seat_gets(game, seed):
    plain, secretive, chance = seat(game, seed), seat(game, seed), random.Random(seed)
    words, secret = Words("fr", plain.game), chance.choice(SECRETS[game])
    for line in secret:
        secretive.do(line)
    borne = secret[0].split()[2]
    for _ in range(40):
        line = draw_line(chance, plain)
        # These are aimed at the secret itself.
        if borne in line and line.startswith(("reveal", "remove", "last", "buy")):
            continue
        one, other = attempt(plain, line), attempt(secretive, line)
        if other and "Voile" in repr(other.events):
            break
        assert seat_bytes(plain, one, words) == seat_bytes(secretive, other, words), line


@every_game
@settings(max_examples=12)
@given(seed=SEEDS)
def test_whatever_someone_offstage_does_no_seat_reads_his_name(game, seed):
    campaign, chance = seat(game, seed), random.Random(seed)
    words = Words("fr", campaign.game)
    for line in ("set C offstage=yes pv=40/40", "rename C Zorglub"):
        campaign.do(line)
    for _ in range(60):
        line = re.sub(r"\bC\b", "Zorglub", draw_line(chance, campaign))
        if not re.search("^(enter|rename)|offstage=no", line):
            assert b"Zorglub" not in b"".join(seat_bytes(campaign, attempt(campaign, line), words)), line
