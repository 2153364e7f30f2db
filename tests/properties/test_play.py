"""Invariants of random play, with every command, in and out of combat."""

import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from properties.tables import FORMS, attempt, draw_line, is_calm, seat

from chevet.core import engine
from chevet.core.model.commands import Advance, Resume
from chevet.core.model.state import TURNS
from chevet.games import MODULES, load_game
from chevet.language.parser import parse, spoken_verbs
from chevet.language.writer import write_line
from chevet.views.board import board, rolled_label
from chevet.views.sentences import sentence
from chevet.views.state import public_state
from chevet.views.summary import summarise
from chevet.views.viewer import GM, world_seen
from chevet.wording.words import LANGUAGES, Words

MOST_QUESTIONS = 30
ABOUT_THE_SKIP = ("clock-stopped", "no-long-rest")
SEEDS = st.integers(0, 2**32)
every_game = pytest.mark.parametrize("game", MODULES)


def check_bounds(game, world):
    for character in world.characters:
        body, facts = character.body, game.facts(character)
        assert game.lowest_pv <= body.pv <= body.pv_max
        assert body.pv + sum(wound.amount for wound in body.wounds) == body.pv_max
        assert all(wound.amount > 0 for wound in body.wounds)
        assert all(facts.get(name, 0) >= 0 for name in ("fatigue", "armour", "metal"))
        assert all(0 <= facts[name] <= facts[f"{name}_max"] for name in ("sf", "pc", "pm") if name in facts)
        slots = {effect.slot for effect in character.effects}
        assert {timer.slot for timer in character.timers + character.turn_timers} <= slots
        assert {wound.held_by for wound in body.wounds} <= slots | {0}
        if not (character.dead or world.pending):
            assert character.fighting == bool(
                world.table.combat and character.name in world.table.combat.order
            )
            assert all(timer.due > world.now for timer in character.timers)
            assert not (character.fighting and any(timer.pace == TURNS for timer in character.timers))
            assert character.fighting or not character.turn_timers


def check_views(campaign, done):
    game, world = campaign.game, campaign.world()
    for viewer in (GM, "A,1"):
        names = {c.name for c in world_seen(world, viewer).characters}
        assert public_state(game, world, viewer)["characters"].keys() == names
        for words in (Words(language, game) for language in LANGUAGES):
            assert not re.search("[{}=@…]", sentence(done.command, words).partition("«")[0].partition("“")[0])
            assert len(board(game, world, words, viewer).cards) == len(names)
            assert all(line.text and "{" not in line.text for line in summarise(done.events, words, viewer))


@every_game
def test_the_random_lines_use_every_verb_that_changes_the_table(game):
    changing = {verb.name for verb in spoken_verbs(load_game(game)) if verb.whole or verb.each}
    assert changing <= {form.split()[0] for form in FORMS[game]}


@every_game
@settings(max_examples=25)
@given(seed=SEEDS)
def test_any_sequence_stays_in_bounds_reads_well_and_can_be_undone(game, seed):
    campaign, chance, played = seat(game, seed), random.Random(seed), 0
    for _ in range(40):
        before, line = campaign.world(), draw_line(chance, campaign)
        done = attempt(campaign, line)
        if done is None or line == "coming":
            continue
        after, played = campaign.world(), played + 1
        check_bounds(campaign.game, after)
        check_views(campaign, done)
        assert (
            parse(campaign.game, write_line(campaign.game, done.command, chance.choice(LANGUAGES)))
            == done.command
        )
        campaign.do("undo")
        assert campaign.world() == before
        campaign.do("redo")
        assert campaign.world() == after
    assert played > 3


def without_counters(world):
    characters = tuple(replace(c, manual=False, draws=0, secret_draws=0) for c in world.characters)
    rules = tuple(rule for rule in world.table.rules if rule[0] != "gm-rolls")
    return replace(
        world, characters=characters, table=replace(world.table, rules=rules, draws=0, secret_draws=0)
    )


@every_game
@settings(max_examples=20)
@given(seed=SEEDS)
def test_real_dice_tell_the_same_story_as_the_same_dice_rolled_for_you(game, seed):
    auto, manual, chance = seat(game, seed), seat(game, seed), random.Random(seed)
    manual.do("rule gm-rolls=manual")
    for _ in range(40):
        line = draw_line(chance, auto)
        if line.startswith(("dice", "coming")) or not (done := attempt(auto, line)):
            continue
        with auto.reading() as file:
            rolls = file.rolled()
        if len(rolls) > MOST_QUESTIONS:
            auto.do("undo")
            continue
        for newcomer in (c.name for c in manual.world().characters if not c.manual):
            manual.do(f"set {newcomer} rolls=manual")
        events = list(manual.do(line).events)
        for number, rolled in enumerate(rolls):
            assert manual.world().pending.question == rolled.roll
            answered = manual.do(f"answer {rolled.value}")
            events += answered.events
            if number < 2:
                check_bounds(manual.game, manual.world())
                check_views(manual, answered)
                assert rolled_label(rolled, Words("fr", manual.game))
        assert [replace(event, held=False) for event in events] == done.events
        assert without_counters(manual.world()) == without_counters(auto.world())


def skip(game, world, pieces):
    """Advance by each piece, through any fall: the world, the story and the dice."""
    events, rolled = [], []
    for seconds in pieces:
        command = Advance(f"{seconds}s")
        while command:
            played = engine.play(game, world, command)
            world, command = played.world, Resume() if played.world.table.remainder else None
            events += [event for event in played.events if event.name not in ABOUT_THE_SKIP]
            rolled += played.rolled
    return world, events, rolled


@every_game
@settings(max_examples=60)
@given(seed=SEEDS)
def test_one_advance_equals_its_pieces(game, seed):
    campaign, chance = seat(game, seed), random.Random(seed)
    for line in [*(None for _ in range(chance.randrange(4, 20))), "combat end", "dice clear", "advance 0s"]:
        attempt(campaign, line or draw_line(chance, campaign))
    world = campaign.world()
    units = (1, 10, 1200, 3600, 6 * 3600, 86400) if is_calm(world) else (1, 10, 60)
    pieces = [chance.choice(units) * chance.randrange(4) for _ in range(chance.randrange(2, 7))]
    assert skip(campaign.game, world, pieces) == skip(campaign.game, world, [sum(pieces)])


@every_game
@settings(max_examples=30)
@given(seed=SEEDS)
def test_jumping_idle_timers_equals_playing_them(game, seed):
    campaign, chance = seat(game, seed), random.Random(seed)
    for line in [*(None for _ in range(chance.randrange(4, 20))), "combat end", "dice clear"]:
        attempt(campaign, line or draw_line(chance, campaign))
    world = campaign.world()
    ticks_each_turn = any(timer.pace == TURNS for c in world.characters for timer in c.timers)
    seconds = [chance.randrange(600 if ticks_each_turn or not is_calm(world) else 200_000)]
    jumped = skip(campaign.game, world, seconds)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(campaign.game, "idle_period", lambda *_: 0)
        patch.setattr(campaign.game, "is_at_ease", lambda *_: False)
        assert skip(campaign.game, world, seconds) == jumped


@every_game
def test_a_healthy_party_is_skipped_not_played(game, monkeypatch):
    campaign, fired = seat(game, 1), Counter()
    campaign.do("dismiss C")
    campaign.do("set all " + ("lifestyle=aise" if game == "brigandyne" else "sleep=8h"))
    campaign.do("advance 2weeks")
    fire = type(campaign.game).fire
    monkeypatch.setattr(type(campaign.game), "fire", lambda *args: (fired.update([span]), fire(*args)))
    for span in ("1day", "10years"):
        assert campaign.do(f"advance {span}").events == []
    campaign.do("set A pv=1")
    campaign.do(f"advance {(span := '2days')}")
    assert fired["10years"] <= fired["1day"] < fired["2days"]
