"""Undo, redo, corrections and real dice, with the file closed and opened again before every command."""

from contextlib import closing

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chevet
from chevet.open_campaign import OpenCampaign
from chevet.storage.file import CampaignFile


def do(path, *lines):
    for line in lines:
        with closing(OpenCampaign.open(path)) as campaign:
            done = campaign.do(line)
    return done


def snapshot(path):
    with closing(OpenCampaign.open(path)) as campaign:
        return campaign.world(), campaign.entries()


def as_json(world):
    """A waiting command is held as plain data, where a tuple comes back as a list."""
    return msgspec.json.encode(world, enc_hook=lambda pinned: pinned.value)


def state(path):
    with chevet.Campaign.open(path) as campaign:
        return campaign.state()


def dice(path):
    with closing(OpenCampaign.open(path)) as campaign, campaign.reading() as file:
        return [rolled.value for rolled in file.rolled()]


def test_every_step_back_and_forth_is_the_campaign_as_it_was(path):
    do(path, "undo", "undo", "undo")
    lines = (
        "add A,B pv=60", "apply all faim", "apply A peste-bubonique secret", "advance 9days",
        "combat start A,B", "damage B 2d6 feu", "next", "combat end", "dismiss A", "rule rounding=up",
        "dice 3",
    )  # fmt: skip
    seen = [snapshot(path)]
    for line in lines:
        do(path, line)
        seen.append(snapshot(path))
    for earlier in reversed(seen[:-1]):
        do(path, "undo")
        assert snapshot(path) == earlier
    with pytest.raises(chevet.Refusal, match="nothing-to-undo"):
        do(path, "undo")
    for later in seen[1:]:
        do(path, "redo")
        assert snapshot(path) == later
    with pytest.raises(chevet.Refusal, match="nothing-to-redo"):
        do(path, "redo")


def test_doing_the_same_again_rolls_the_same_dice(path):
    do(path, "damage A,B 20d20")
    first = dice(path)
    do(path, "undo", "damage A,B 20d20")
    assert dice(path) == first
    do(path, "damage A,B 20d20")
    assert dice(path) != first


def test_a_new_command_drops_the_redo_history_but_a_query_or_a_refusal_does_not(path):
    do(path, "undo", "coming")
    with pytest.raises(chevet.Refusal):
        do(path, "damage Nobody 1")
    do(path, "redo", "undo", "damage A 1")
    with pytest.raises(chevet.Refusal, match="nothing-to-redo"):
        do(path, "redo")


def test_a_correction_changes_one_die_and_is_undone_alone(path):
    before = snapshot(path)
    do(path, "damage A,B 3d20")
    hit, (first, second) = snapshot(path), dice(path)
    do(path, "correct 3 die=1")
    assert dice(path) == [3, second] != [first, second]
    do(path, "correct 60")
    assert dice(path) == [3, 60]
    assert state(path)["characters"]["A"]["pv"] == 897
    corrected = snapshot(path)
    with chevet.Campaign.open(path) as campaign:
        assert len([line for line in campaign.log() if "B perd" in line and "3d20" in line]) == 1
    do(path, "undo")
    assert dice(path) == [3, second]
    do(path, "undo")
    assert snapshot(path) == hit
    do(path, "redo 2")
    assert snapshot(path) == corrected
    do(path, "undo 3")
    assert snapshot(path) == before


def test_a_refused_correction_leaves_the_command_in_place(path):
    do(path, "dice 1 90", "advance 1day")
    assert state(path)["dice_left"] == 1
    before = snapshot(path)
    with closing(OpenCampaign.open(path)) as campaign:
        with pytest.raises(chevet.Refusal, match="impossible-die"):
            campaign.do("correct 101")
        with pytest.raises(chevet.Refusal), campaign.writing():
            campaign.do("correct 99")
            campaign.do("damage Nobody 1")
        assert (campaign.world(), campaign.entries()) == before
    assert snapshot(path) == before


def test_a_skip_waits_for_real_dice_across_restarts(path):
    do(path, "set A rolls=manual")
    before = snapshot(path)
    do(path, "advance 3days")
    question = state(path)["question"]
    assert (question["who"], question["dice"], question["need"]) == ("A", "1d100", [1, 40])
    do(path, "answer 41")
    assert (state(path)["elapsed"], state(path)["characters"]["A"]["pv"]) == (2 * 86400, 899)
    waiting = snapshot(path)
    do(path, "undo")
    assert snapshot(path) == before
    do(path, "redo")
    assert snapshot(path) == waiting
    do(path, "answer auto")
    assert (state(path)["elapsed"], state(path)["question"]) == (3 * 86400, None)
    do(path, "undo")
    assert snapshot(path) == before


def test_a_mistyped_answer_can_be_corrected_while_the_next_one_waits(path):
    do(path, "set A rolls=manual", "advance 3days", "answer 41", "correct 14")
    assert dice(path) == [14]
    assert state(path)["characters"]["A"]["pv"] == 900


def test_at_rest_a_campaign_is_one_file(path):
    with chevet.Campaign.open(path) as campaign:
        campaign.do("damage A 1")
        assert list(path.parent.iterdir()) == [path]


def test_the_revision_only_rises_and_a_stale_write_is_refused(path):
    with closing(OpenCampaign.open(path)) as campaign, closing(OpenCampaign.open(path)) as other:
        seen = campaign.file.revision
        other.do("undo")
        other.do("redo")
        with pytest.raises(chevet.Refusal, match="stale"):
            campaign.do("damage A 1", revision=seen)
        campaign.do("damage A 1", revision=seen + 2)


LINES = (
    "undo", "undo", "redo", "advance 2days", "damage all 1d6 feu", "set A rolls=manual", "answer 50",
    "answer auto", "correct 2", "apply B grippe save=no", "add C pv=5", "dismiss C", "combat start all",
    "next", "combat end", "drink all vin doses=2", "buy A potion pv=1d6", "use A potion", "first-aid A by=B",
)  # fmt: skip


@settings(max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(LINES), min_size=5, max_size=25))
def test_what_is_stored_is_always_what_is_in_memory(lines):
    with closing(OpenCampaign.create("brigandyne", seed=2)) as campaign:
        for line in ("add A,B pv=40", "apply A verdasse save=no", *lines):
            try:
                campaign.do(line)
            except chevet.Refusal as refusal:
                assert refusal.code != "damaged-file"
            assert as_json(CampaignFile(campaign.file.connection, None).world) == as_json(campaign.world())
