"""A backup put in the place of a campaign that is open."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import chevet
from chevet.open_campaign import OpenCampaign

FROZEN = Path(__file__).parent / "frozen"


def state_of(path):
    with chevet.Campaign.open(path) as campaign:
        return campaign.state(), campaign.log()


def copy_of(path, *lines):
    with chevet.Campaign.open(shutil.copy(path, path.with_name("backup.chevet"))) as campaign:
        for line in lines:
            campaign.do(line)
    return path.with_name("backup.chevet")


def test_a_toxin_used_since_the_backup_is_stored_again(path):
    backup = copy_of(path)
    with chevet.Campaign.open(path) as campaign:
        campaign.do("apply B grippe save=no")
        played = campaign.state(), campaign.log()
        shutil.copyfile(backup, path)
        campaign.do("apply B grippe save=no")
    assert state_of(path) == played


@pytest.mark.parametrize(
    "replace",
    [
        shutil.copyfile,
        pytest.param(os.replace, marks=pytest.mark.skipif(os.name == "nt", reason="Windows refuses it")),
    ],
)
@pytest.mark.parametrize("hits", [0, 1, 2])
def test_a_copy_is_loaded_whatever_its_revision(path, replace, hits):
    backup = copy_of(path, *["damage A 2"] * hits)
    wanted = state_of(backup)
    with closing(OpenCampaign.open(path)) as opened:
        campaign = chevet.Campaign(opened, "fr")
        campaign.do("damage A 7")
        seen = opened.file.revision
        replace(backup, path)
        with pytest.raises(chevet.Refusal, match="stale"):
            opened.do("damage A 1", revision=seen)
        assert (campaign.state(), campaign.log()) == wanted
        campaign.do("damage A 1")
        assert opened.file.revision > seen + 1
    assert state_of(path)[0]["characters"]["A"]["pv"] == 899 - 2 * hits


def test_a_backup_of_the_first_format_is_upgraded(path):
    wanted = state_of(shutil.copy(FROZEN / "brigandyne-v1.chevet", path.parent))
    with chevet.Campaign.open(path) as campaign:
        shutil.copyfile(FROZEN / "brigandyne-v1.chevet", path)
        assert (campaign.state(), campaign.log()) == wanted
        campaign.do("undo")


@pytest.mark.parametrize(
    ("data", "code"),
    [((FROZEN / "guerre-astrale-v2.chevet").read_bytes(), "file-replaced"), (b"", "not-a-campaign")],
    ids=["another game", "a copy under way"],
)
def test_anything_else_is_left_alone_until_the_campaign_is_back(path, data, code):
    whole = path.read_bytes()
    with chevet.Campaign.open(path) as campaign:
        path.write_bytes(data)
        for _ in range(2):
            with pytest.raises(chevet.Refusal) as caught:
                campaign.do("damage A 1")
            assert (caught.value.code, path.read_bytes()) == (code, data)
        path.write_bytes(whole)
        campaign.do("damage A 1")
        assert campaign.state()["characters"]["A"]["pv"] == 899
