"""A long skip is stored in pieces, and read without what lies around it."""

from contextlib import closing

import pytest

from chevet.core.notation.clock import day_of
from chevet.exchange.archive import export_campaign
from chevet.open_campaign import OpenCampaign
from chevet.storage import journal

SICK = ("add P count=3 pv=9000 END=1", "apply all pneumonie save=no", "apply all faim")


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(journal, "PIECE_EVENTS", 10)


def played(path, *lines):
    campaign = OpenCampaign.create("brigandyne", path, seed=1)
    for line in (*SICK, *lines):
        campaign.do(line)
    return campaign


def test_any_run_of_days_is_read_alone():
    campaign = played(None)
    events = campaign.do("advance 9days").events
    with campaign.reading() as file:
        assert file.heading(4).pieces > 3
        assert file.events(4) == events
        for days in ((first, last) for first in range(12) for last in range(first, 12)):
            assert file.events(4, days) == [e for e in events if days[0] <= day_of(e.time) <= days[1]]


@pytest.mark.parametrize(
    "asking",
    [["set P-1 rolls=manual"], ["apply P-1 grippe secret save=no incubation=8days", "rule gm-rolls=manual"]],
)
def test_answers_give_the_same_story_in_pieces_as_in_one(monkeypatch, asking):
    def exported():
        campaign = played(None, *asking, "advance 10days")
        assert campaign.world().pending
        while campaign.world().pending:
            campaign.do("answer roll")
        return export_campaign(campaign)

    in_pieces = exported()
    monkeypatch.setattr(journal, "PIECE_EVENTS", 10**6)
    assert in_pieces == exported()


def test_an_old_page_reads_only_its_own_commands():
    campaign, statements = played(None, *["damage P-1 1"] * 60), []
    with campaign.reading() as file:
        file.connection.set_trace_callback(statements.append)
        assert [entry.number for entry in file.entries(newest_first=True, last=2)] == [2, 1]
    assert len(statements) < 10


def test_a_long_command_is_told_once_for_each_reader_and_again_if_it_changes(tmp_path):
    tellings = []

    def summary(campaign, reader="gm fr"):
        with campaign.reading() as file:
            return file.summary(4, reader, int, lambda events: tellings.append(reader) or len(events))

    with closing(played(tmp_path / "a.chevet", "advance 9days")) as campaign:
        told = summary(campaign)
        assert summary(campaign) == told
        campaign.do("damage P-1 1")
    with closing(OpenCampaign.open(tmp_path / "a.chevet")) as campaign:
        assert summary(campaign) == summary(campaign, "gm en") == told
        assert tellings == ["gm fr", "gm en"]
        for line in ("undo", "undo", "advance 6days"):
            campaign.do(line)
        assert summary(campaign) < told
