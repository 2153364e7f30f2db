"""Invariants of entries drawn at random from the whole format."""

import json
import re

import msgspec
import pytest
from hypothesis import given, settings
from odds.reference import TooManyOutcomes, enumerate_plainly, expected, play_for_real
from odds.test_agreement import assert_close, figures, question
from properties.entries import IDS, PARTIES, table
from properties.tables import attempt
from properties.test_play import SEEDS, check_bounds, check_views, skip, without_counters

from chevet import Refusal
from chevet.core.notation.clock import HOUR
from chevet.core.play.run import UNPLAYABLE
from chevet.exchange.importing import Source, plan_import
from chevet.exchange.packs.writing import write_pack
from chevet.open_campaign import OpenCampaign
from chevet.views.board import board
from chevet.views.summary import summarise
from chevet.views.viewer import GM

every_game = pytest.mark.parametrize("game", PARTIES)
_MORE_LINES = (
    *("advance 7h", "advance 1day through", "advance until", "resume", "damage all 1", "heal all 3"),
    *("combat start all", "next round", "combat end", "set all dead=no", "set A Folie=0"),
    *(f"{verb} A {id}" for verb in ("remove", "action") for id in IDS),
)


def next_line(writer):
    return writer.pick((writer.line(), *[writer.pick(_MORE_LINES)] * 2))


@every_game
@settings(max_examples=25)
@given(seed=SEEDS)
def test_one_advance_equals_its_pieces_and_the_same_without_jumps(game, seed):
    campaign, writer, _ = table(game, seed, reckless=True)
    world, pieces = campaign.world(), [writer.pick((1, 3, 4, 11, 24)) * HOUR for _ in range(4)]
    whole = skip(campaign.game, world, [sum(pieces)])
    assert skip(campaign.game, world, pieces) == whole
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(campaign.game, "idle_period", lambda *_: 0)
        patch.setattr(campaign.game, "is_at_ease", lambda *_: False)
        assert skip(campaign.game, world, [sum(pieces)]) == whole


@every_game
@settings(max_examples=10)
@given(seed=SEEDS)
def test_play_stays_in_bounds_tells_names_and_never_traps_the_gm(game, seed):
    campaign, writer, _ = table(game, seed, reckless=True)
    words = campaign.words("fr")
    for line in (next_line(writer) for _ in range(15)):
        try:
            done = campaign.do(line)
        except Refusal as refusal:
            assert words.explain(refusal)
            assert refusal.code not in UNPLAYABLE or not line.startswith(
                ("advance", "resume", "next", "remove")
            )
            continue
        check_bounds(campaign.game, campaign.world())
        check_views(campaign, done)
        shown = board(campaign.game, campaign.world(), words, GM), summarise(done.events, words, GM)
        texts = re.findall(r'"(?:text|label)": "[^"]*', json.dumps(msgspec.to_builtins(shown)))
        assert not [text for text in texts if re.search(rf"\b({'|'.join(IDS)}|level\.\d)\b", text)]


@every_game
@settings(max_examples=8)
@given(seed=SEEDS)
def test_real_dice_end_where_the_same_dice_rolled_for_you_do(game, seed):
    (auto, writer, _), (manual, *_) = table(game, seed, reckless=True), table(game, seed, reckless=True)
    for line in ("rule gm-rolls=manual", "set all rolls=manual"):
        manual.do(line)
    for line in (next_line(writer) for _ in range(8)):
        if attempt(auto, line):
            with auto.reading() as file:
                rolls = file.rolled()
            manual.do(line)
            for rolled in rolls:
                assert manual.world().pending.question == rolled.roll
                manual.do(f"answer {rolled.value}")
            assert without_counters(manual.world()) == without_counters(auto.world())


@every_game
@settings(max_examples=8)
@given(seed=SEEDS)
def test_a_pack_carries_it_all_and_is_the_same_the_second_time(game, seed):
    source, target = table(game, seed)[0], OpenCampaign.create(game, seed=1)
    pack = [Source("pack.toml", write_pack(source.game, source.world().table, "fr").encode())]
    target.do(plan_import(target.game, target.world(), pack, target.words("fr")).command)
    ours, theirs = source.world().table, target.world().table
    assert (theirs.homebrew, theirs.fields, theirs.supplies) == (ours.homebrew, ours.fields, ours.supplies)
    assert plan_import(target.game, target.world(), pack, target.words("fr")).command is None


def compare_with_play(game, seed):
    """How the prognosis was checked, if it could be."""
    campaign, writer, played = table(game, seed)
    case = question(campaign, (), writer.pick((9, 17, 30)) * HOUR)
    if len(case.subjects) < 2 or any(c.dead for c in case.world.characters):
        return None
    try:
        found, answer = figures(case)
    except Refusal as refusal:
        assert refusal.code in UNPLAYABLE, played
        return None
    if answer.each[0].exact and seed % 4 == 0:
        assert_close(found, answer, figures(case, exact_work=0)[0], 1000, played)
    try:
        if answer.each[0].exact:
            states = enumerate_plainly(case.game, case.world, (), case.horizon, 2 * HOUR, 600)
            assert found == pytest.approx(dict(expected(case.game, states, ("A", "B"))), abs=1e-9), played
            return "exactly"
    except TooManyOutcomes:
        pass
    states = play_for_real(case.game, case.world, (), case.horizon, 60)
    assert_close(found, answer, expected(case.game, states, ("A", "B")), 60, played)
    return "by plays"


@every_game
def test_the_prognosis_agrees_with_play(game):
    assert [compare_with_play(game, seed) for seed in range(16)].count("exactly") >= 6
