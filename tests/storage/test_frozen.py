"""Files written by earlier versions. Never edit or regenerate them: mend the code, or add a migration."""

import itertools
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import chevet
from chevet.exchange.archive import export_campaign, restore
from chevet.games import MODULES
from chevet.open_campaign import OpenCampaign
from chevet.storage import codec, disk, schema
from chevet.views.board import board
from chevet.views.viewer import GM
from chevet.wording.words import Words

FOLDER = Path(__file__).parent / "frozen"
FROZEN = sorted(f"{path.stem}.chevet" for path in FOLDER.glob("*.jsonl"))
# None of the frozen campaigns set these rules, so they follow today's defaults.
NEW_DEFAULTS = {"warmth": "instant", "disease-blocks-rest": "yes", "weather-armour": "ignored"}


def holds(found, wanted):
    """A later version may add keys."""
    if isinstance(wanted, dict):
        return all(key in found and holds(found[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(holds, found, wanted))
    # Format 1's release left a rounding error in a chance, which it worked out and did not store.
    return found == wanted or (isinstance(wanted, float) and found == round(wanted, 12))


def take_journeys_out(state, wanted):
    """Format 2 had an entry for the march, then one for the day's temperature and one for the night's."""
    numbers = [entry["number"] for entry in wanted.get("agenda", ()) if entry["text"].startswith("journey")]
    assert [journey["number"] for journey in state["journeys"]] == numbers
    for number in numbers:
        for side in (state, wanted):
            side["agenda"] = [entry for entry in side["agenda"] if not 0 <= entry["number"] - number < 3]


@pytest.mark.parametrize("name", [*FROZEN, *sorted(path.name for path in FOLDER.glob("*.json"))])
def test_every_step_of_its_history_reads_as_it_was_written(tmp_path, name):
    lines = (FOLDER / name).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    path = tmp_path / "opened.chevet"
    if name.endswith(".json"):
        restore((FOLDER / name).read_bytes(), name, path)
    else:
        shutil.copy(FOLDER / name, path)
    with chevet.Campaign.open(path) as campaign:
        campaign.do("redo")
        assert len(campaign.log(language="fr")) == len(campaign.log(language="en")) > len(lines)
        for line in reversed(lines[1:]):
            state, wanted = campaign.state(), json.loads(line)
            wanted["rules"] = {id: NEW_DEFAULTS.get(id, value) for id, value in wanted["rules"].items()}
            if "journeys" not in wanted:
                take_journeys_out(state, wanted)
            assert holds(state, wanted) and list(state["characters"]) == list(wanted["characters"])
            campaign.do("undo")
        assert campaign.log() == []


@pytest.mark.parametrize("name", FROZEN)
def test_play_goes_on_from_its_pending_question(tmp_path, name):
    with closing(OpenCampaign.open(Path(shutil.copy(FOLDER / name, tmp_path)))) as campaign:
        campaign.do("redo")
        assert board(campaign.game, campaign.world(), Words("fr", campaign.game), GM).question
        campaign.do("answer 12")
        assert campaign.world().pending is None or campaign.do("answer auto").events
        campaign.do("set all rolls=auto pv=900/900")
        if campaign.world().table.combat:
            campaign.do("next")
            campaign.do("combat end")
        began = campaign.world().now
        assert campaign.do("advance 12days").events
        assert campaign.world().now > began


def test_an_old_journey_does_not_announce_an_arrival_that_is_days_away(tmp_path):
    path = Path(shutil.copy(FOLDER / "guerre-astrale-v2.chevet", tmp_path))
    with closing(OpenCampaign.open(path)) as campaign:
        coming = board(campaign.game, campaign.world(), Words("en", campaign.game), GM).coming
    assert coming[0].text == "the journey goes on: Voyage 1"


@pytest.mark.parametrize("pack", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.name)
def test_a_frozen_pack_brings_all_that_its_campaign_had(tmp_path, pack):
    wanted = json.loads(pack.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()[-1])
    path = tmp_path / "new.chevet"
    chevet.Campaign.create(wanted["game"], path).close()
    subprocess.run([sys.executable, "-m", "chevet", "import", path, pack], check=True, capture_output=True)
    with chevet.Campaign.open(path) as campaign:
        assert all(campaign.state()[key] == wanted[key] != [] for key in ("homebrew", "models", "prepared"))


def worlds(campaign):
    """From the last command back to the first."""
    campaign.do("redo")
    while campaign.file.head:
        yield campaign.world()
        campaign.do("undo")


@pytest.mark.parametrize("game", MODULES)
def test_the_present_format_has_every_kind_of_effect_and_loses_no_field(tmp_path, game):
    path, seen = tmp_path / f"{game}-v{schema.current_version()}.chevet", []
    if path.name in FROZEN:
        shutil.copy(FOLDER / path.name, path)
    else:  # it has yet to be released
        runpy.run_path(FOLDER.with_name("freeze.py"))["freeze"](game, path)
    with closing(OpenCampaign.open(path)) as campaign:
        for world in worlds(campaign):
            seen.append(world)
            # A field that was renamed or removed would be dropped without a word when it is read.
            stored = dict(campaign.file.connection.execute("SELECT key, value FROM parts"))
            for key, part in campaign.file.codec.encode(codec.split(world))[0].items():
                assert holds(json.loads(part), json.loads(stored[key])), key
        kinds = {
            type(effect) for world in seen for character in world.characters for effect in character.effects
        }
        assert kinds == set(campaign.game.timings)
    assert seen[0].pending and seen[0].table.homebrew
    assert any(world.table.combat for world in seen)
    assert seen[0].table.fields and seen[0].table.supplies


def test_the_story_of_a_first_format_file_follows_characters_through_its_renames(tmp_path):
    with chevet.Campaign.open(shutil.copy(FOLDER / "renamed-v1.chevet", tmp_path)) as campaign:
        # Bob fell ill in secret and became Anne; the first Côme did too, and left.
        ill = [name for name in campaign.state()["characters"] if "se sent mal" in str(campaign.log(name))]
        assert ill == ["Anne"]
        for _ in range(4):
            campaign.do("undo")
        ill = [name for name in campaign.state()["characters"] if "se sent mal" in str(campaign.log(name))]
        assert ill == ["Bob", "Côme"]


@pytest.mark.parametrize("name", ["brigandyne-v1.chevet", "guerre-astrale-v1.chevet"])
def test_an_upgrade_that_is_killed_at_any_point_loses_nothing(tmp_path, spawn, name):
    def upgrade(pipe, fatal):
        connect, counter = disk.connect, itertools.count()

        def doomed(path):
            connection = connect(path)
            # With so small a cache, the file itself is written to long before the commit.
            connection.execute("PRAGMA cache_size = 1")
            connection.set_trace_callback(
                lambda _: next(counter) == fatal and os.kill(os.getpid(), signal.SIGKILL)
            )
            return connection

        disk.connect = doomed
        chevet.Campaign.open(path).close()

    def exported():
        with closing(OpenCampaign.open(path)) as campaign:
            return export_campaign(campaign)

    path = Path(shutil.copy(FOLDER / name, tmp_path))
    original, wanted, half_written = path.read_bytes(), exported(), 0
    for fatal in itertools.count(0, 17):
        path.write_bytes(original)
        process, _ = spawn(upgrade, fatal)
        process.join()
        half_written += Path(f"{path}-journal").exists() and path.read_bytes() != original
        assert exported() == wanted
        if process.exitcode == 0:
            break
    assert half_written > 3
    for backup in sorted(tmp_path.glob("*.bak")):
        path = backup
        assert exported() == wanted
