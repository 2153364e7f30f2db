"""A rehearsal is played on a scratch copy of the table."""

import json

import pytest
from calling import Refused, Table, content, view_in

PARTY = ["add Aubin pv=14", "add Berthe pv=11 rolls=manual", "add Côme pv=9", "model Goule pv=8"]


class Rehearsing:
    def __init__(self, table, steps=()):
        self.table, self.steps, self.stand_ins = table, list(steps), []

    def ask(self, ask, screen=None, **params):
        rehearsal = {"steps": self.steps, "stand_ins": self.stand_ins}
        sent = json.dumps({"request": {"ask": ask, **params}, "rehearsal": rehearsal})
        return view_in(json.loads(self.table.app.reply(sent, (screen or self.table).caller)))

    def play(self, *lines):
        for line in lines:
            added = self.ask("rehearse", command=line, stand_ins=self.stand_ins)
            self.steps += [step["command"] for step in added["steps"]]
            self.stand_ins = added["stand_ins"]
        return self


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path).start("brigandyne", "Veillée", PARTY)
    yield table
    table.close()


def test_what_is_seen_in_a_rehearsal_is_what_the_scene_does(table):
    before = table.ask("screen")
    lines = ["add Goule count=2", "combat start Goule-2,Aubin,Goule-1", "damage Aubin 1d6 by=Goule-2"]
    rehearsal = Rehearsing(table).play(*lines)
    seen = rehearsal.ask("state")
    assert table.ask("screen") == before

    table.do({"verb": "prepare", "name": "Embuscade", "commands": rehearsal.steps}, "play Embuscade Aubin")
    assert table.ask("screen")["board"]["combat"]["order"] == ["Goule-2", "Aubin", "Goule-1"]
    assert table.state()["characters"] == seen["characters"]


@pytest.mark.parametrize(
    ("targets", "kept"),
    [
        (["Aubin", "Aubin", "Côme"], ["@", "@", "Côme"]),
        (["Aubin,Côme", "Côme"], ["@", "@"]),
        (["Aubin,Berthe,Côme", "Côme"], ["party", "@"]),
    ],
)
def test_the_first_heroes_named_stand_in_for_the_target(table, targets, kept):
    rehearsal = Rehearsing(table).play(*(f"damage {who} 1" for who in targets))
    assert [",".join(step["who"]) for step in rehearsal.steps] == kept


def test_a_step_added_to_a_kept_trap_reaches_its_target(table):
    trap = [step["command"] for step in table.ask("steps", command="damage @ 4")]
    rehearsal = Rehearsing(table, trap).play("damage Côme 2")
    assert [step["who"] for step in rehearsal.steps] == [["@"], ["@"]]
    assert [one["pv"] for one in rehearsal.ask("state")["characters"].values()] == [14, 11, 3]


def test_no_player_is_asked_for_a_die_even_one_that_is_awaited(table):
    table.do("test Berthe END")
    assert Rehearsing(table).play("test Berthe END").ask("screen")["board"]["question"] is None
    assert table.ask("screen")["board"]["question"]["who"] == "Berthe"


def test_a_step_is_refused_as_in_play_and_one_that_no_longer_plays_is_named(table):
    with pytest.raises(Refused, match="Goule-1"):
        Rehearsing(table).play("damage Goule-1 3")
    rehearsal = Rehearsing(table).play("damage Aubin 1", "damage Côme 2")
    table.do("dismiss Côme")
    [why] = rehearsal.ask("screen")["unplayed"]
    assert "étape 2" in why
    assert "Côme" in why


def test_changes_exports_and_players_know_only_the_real_table(table):
    rehearsal = Rehearsing(table).play("damage Aubin 4")
    rehearsal.ask("play", command="model Rat pv=2")
    assert table.state()["models"] == rehearsal.ask("state")["models"] == ["Goule", "Rat"]
    assert content(rehearsal.ask("export", format="csv")) == content(table.ask("export", format="csv"))
    assert rehearsal.ask("state", table.seat("Aubin"))["characters"]["Aubin"]["pv"] == 14
