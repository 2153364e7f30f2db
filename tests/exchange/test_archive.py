import json
import random
from contextlib import closing

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from properties.tables import attempt, draw_line, seat

from chevet.core.refusal import Refusal
from chevet.exchange import archive, invariants
from chevet.exchange.archive import export_campaign, fill_campaign, import_campaign
from chevet.exchange.recap import recap_markdown
from chevet.open_campaign import OpenCampaign
from chevet.storage import dump, schema, tables
from chevet.wording.words import Words

from .tools import ASTRALE, BRIGANDYNE, SAMPLES, desk_of, explain, places, sheets

# Each ends with something in the air: a command undone, or a die awaited.
EVENINGS = {
    BRIGANDYNE: [
        "add Aubin,Hélène pv=14 metal=1",
        "add Loup npc",
        "rule rounding=up",
        {"verb": "brew", "entries": {"fiel": {"kind": "poison", "phases": [{"duration": "9 days"}]}}},
        "apply Aubin fiel save=no",
        "apply Hélène pneumonie save=no secret",
        "advance 2days",
        "combat start all",
        "damage Aubin 4 feu",
        "next",
        "dismiss Loup",
        "undo",
    ],
    ASTRALE: [
        "add Cédric pv=30 robustesse=5 move=7,5 sleep=8h",
        "define seve Diffus: force(24), latence(1h), durée(3h), effet(-2 PV par heure)",
        "apply Cédric seve",
        "advance 2h",
        "set Cédric rolls=manual",
        "advance 1day",
    ],
}


PREPARED = [
    {"verb": "brew", "entries": {"fiel": {"kind": "poison", "phases": [{"duration": "9 days"}]}}},
    "add A,B pv=30 spared=fiel",
    "model Goule pv=1d4 venom=fiel",
    "add Goule offstage",
    "team Guet A,B",
    "stock Guet food=9",
    "effect A Béni COM+10 pv+1/1h conditions=ralenti for=2days",
    "prepare Piège damage @ 1",
    "remind 5h Le duc arrive",
    "every dawn heal Guet 1",
    "epidemic rhume among=all contacts=1",
    "note Il ment about=B",
]


@pytest.fixture(scope="module")
def prepared():
    return export_campaign(desk_of(BRIGANDYNE, *PREPARED))


@pytest.fixture(scope="module")
def data():
    return export_campaign(desk_of(BRIGANDYNE, *EVENINGS[BRIGANDYNE]))


def restored(data, folder):
    import_campaign(data, "a.json", folder / "a.chevet")
    return closing(OpenCampaign.open(folder / "a.chevet"))


def outcome(campaign, line):
    return replace(campaign.do(line), revision=0)


def refusal_of(data, folder):
    with pytest.raises(Refusal) as caught:
        import_campaign(data, "a.json", folder / "a.chevet")
    assert not list(folder.iterdir())
    assert "a.json" in explain(caught.value)
    return caught.value.params.get("problem", caught.value).code


def forged(data, path, value):
    """Edited, with its checksum put right, so that only the checks of its values stand in the way."""
    tree = parent = json.loads(data)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    edited = msgspec.json.decode(json.dumps(tree), type=dump._Dump)
    return json.dumps(tree | {"checksum": dump._checksum(edited, edited.journal)}).encode()


@pytest.mark.parametrize(("game", "next_line"), [(BRIGANDYNE, "redo"), (ASTRALE, "answer auto")])
def test_a_campaign_comes_back_whole(game, next_line, tmp_path):
    campaign = desk_of(game, *EVENINGS[game])
    with restored(export_campaign(campaign), tmp_path) as copy:
        assert export_campaign(copy) == export_campaign(campaign)
        assert copy.entries() == campaign.entries()
        for line in [next_line, "heal all 1d6", "correct 1"] if game == BRIGANDYNE else [next_line]:
            assert outcome(copy, line) == outcome(campaign, line)
        for line in ["undo"] * campaign.file.head + ["redo"] * campaign.file.head:
            assert outcome(copy, line) == outcome(campaign, line)
            assert copy.world() == campaign.world()


@pytest.mark.parametrize("game", EVENINGS)
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32))
def test_no_campaign_that_was_really_played_is_taken_for_a_bad_one(tmp_path_factory, game, seed):
    campaign, chance = seat(game, seed), random.Random(seed)
    for _ in range(40):
        asides = [
            "undo",
            "answer roll",
            "answer auto",
            "correct 1",
            "set all rolls=manual",
            "rule gm-rolls=manual",
        ]
        attempt(campaign, chance.choice(asides) if chance.random() < 0.3 else draw_line(chance, campaign))
    with restored(export_campaign(campaign), tmp_path_factory.mktemp("played")) as copy:
        assert export_campaign(copy) == export_campaign(campaign)
        assert replace(copy.world(), pending=None) == replace(campaign.world(), pending=None)
        assert copy.entries() == campaign.entries()
        for line in ("answer auto", "advance 5turns", "undo 2", "redo"):
            played = [attempt(one, line) for one in (copy, campaign)]
            assert len({repr(done and done.events) for done in played}) == 1


def test_an_empty_campaign_comes_back(tmp_path):
    with restored(export_campaign(desk_of(ASTRALE)), tmp_path) as copy:
        assert copy.world() == desk_of(ASTRALE).world()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_editor_may_save_it_again(data, encoding, tmp_path):
    text = json.dumps(json.loads(data), indent=1, sort_keys=True, ensure_ascii=encoding != "utf-16")
    with restored(text.replace("\n", "\r\n").encode(encoding), tmp_path) as copy:
        assert json.loads(export_campaign(copy)) == json.loads(data)


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (lambda data: data.replace(b'"pv_max": 14', b'"pv_max": 15'), "archive-edited"),
        (lambda data: data[:-40], "archive-damaged"),
        (lambda data: data.replace(b'"version": 3', b'"version": 99, "more": 1'), "newer-file"),
        (lambda data: data.replace(b'"brigandyne"', b'"autre"'), "unknown-game-file"),
        (lambda data: data.replace(b'"parts": {', b'"parts": {"a":' + b"[" * 100_000), "archive-damaged"),
        (
            lambda data: data.replace(b'"parts": {', b'"parts": {"a":[' + b"0," * 3_000_000 + b"0],"),
            "too-deep",
        ),
        (lambda data: data + b"," * 15_000_000, "too-deep"),
        (lambda data: b"{}", "not-an-archive"),
    ],
)
def test_a_bad_archive_leaves_no_file(data, edit, code, tmp_path):
    assert refusal_of(edit(data), tmp_path) == code


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["head"], 99),
        (["head"], 2),
        (["seed"], "x"),
        (["parts", "order"], ["Aubin"]),
        (["parts", "table", "rules"], [["rounding", "sideways"]]),
        (["parts", "table", "combat", "turn"], "Personne"),
        (["parts", "character:Aubin", "body", "pv"], 99),
        (["parts", "table", "combat", "order"], ["Aubin", "Hélène", "Hélène"]),
        (["parts", "character:Aubin", "name"], "Hélène"),
        (["journal", 0, "other_side"], {}),
        (["journal", 2, "other_side", "character:Loup"], []),
        (["journal", 0, "events", 0, "who"], "\x1b[2J"),
        (["journal", -1, "other_side", "order"], [["Personne"]]),
    ],
)
def test_values_are_checked_even_under_a_right_checksum(data, path, value, tmp_path):
    assert refusal_of(forged(data, path, value), tmp_path).startswith("archive-damaged")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["definitions"], {}),
        (["parts", "character:Aubin", "sheet", "skills"], [1]),
        (["parts", "character:Aubin", "timers"], [[1, 0, 99, 0, 0]]),
        (["journal", 0, "command", "verb"], "explode"),
        (["journal", 0, "events", 0, "name"], "unheard-of"),
    ],
)
def test_what_a_fault_of_ours_could_cause_is_refused_without_blaming_the_file(data, path, value, tmp_path):
    assert refusal_of(forged(data, path, value), tmp_path) == "not-understood"


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["teams", "Guet"], ["A", "Personne"]),
        (["teams"], {}),
        (["table", "stocks", "Guet", "food"], -1),
        (["table", "entries"], 1),
        (["models", "Goule", "venom"], "absent"),
        (["models", "Goule", "pv"], "beaucoup"),
        (["models", "\x1b[2J"], {}),
        (["prepared", "Piège", 0], {"verb": "advance", "duration": "1h"}),
        (["prepared", "Piège", 0, "who"], ["\x1b[2J"]),
        (["recent_effects", 0], {"verb": "next"}),
        (["agenda", 0, "due"], -1),
        (["agenda", 0, "due"], 10**9),
        (["agenda", 1, "text"], "\x1b[2J"),
        (["agenda", 3, "period"], -1),
        (["agenda", 3, "commands", 0], {"verb": "undo"}),
        (["character:B", "id"], "A,1"),
        (["character:B", "remarks", 0, "text"], "\x1b[2J"),
        (["character:A", "effects", 1, "phase"], 7),
        (["character:A", "effects", 1, "absorbs"], -1),
    ],
)
def test_so_is_all_that_the_gm_adds(prepared, path, value, tmp_path):
    assert refusal_of(forged(prepared, ["parts", *path], value), tmp_path) == "archive-damaged"


def test_so_is_the_definition_of_an_effect(prepared, tmp_path):
    digest = json.loads(prepared)["parts"]["character:A"]["effects"][1]["entry"]
    path = ["definitions", digest, "phases", 0, "triggers", 0, "every"]
    assert refusal_of(forged(prepared, path, "0s"), tmp_path) == "archive-damaged"


@pytest.mark.parametrize("last", [[], ["rule gm-rolls=manual", "add Goule"]], ids=["at rest", "mid-roll"])
def test_all_that_the_gm_adds_comes_back_and_plays_on(last, tmp_path):
    campaign = desk_of(BRIGANDYNE, *PREPARED, *last)
    with restored(export_campaign(campaign), tmp_path) as copy:
        for line in (
            *["answer 3"] * bool(last),
            "rule gm-rolls=auto",
            "play Piège B",
            "advance 9days through",
        ):
            assert outcome(copy, line) == outcome(campaign, line)
        assert export_campaign(copy) == export_campaign(campaign)


@settings(max_examples=80)
@given(st.data(), st.sampled_from([None, -1, 0, 7, 10**15, "", "Loup", [], {}, [[]], True]))
def test_any_forgery_is_refused_or_playable(tmp_path_factory, data, prepared, draws, value):
    data = draws.draw(st.sampled_from([0, 1]).map([data, prepared].__getitem__))
    inner = [path for path in places(json.loads(data)) if len(path) > 1]
    folder = tmp_path_factory.mktemp("forged")
    try:
        opened = restored(forged(data, draws.draw(st.sampled_from(inner)), value), folder)
    except Refusal as refusal:
        explain(refusal)
        assert not list(folder.iterdir())
        return
    with opened as campaign:
        for secrets in (True, False):
            assert recap_markdown(campaign, Words("en", campaign.game), secrets=secrets)
        attempt(campaign, "advance 1day through")
        while campaign.file.head:
            campaign.do("undo")
        assert not campaign.world().characters


def test_an_existing_file_is_left_alone(data, tmp_path):
    (tmp_path / "a.chevet").write_bytes(b"mine")
    with pytest.raises(Refusal, match="file-exists"):
        import_campaign(data, "a.json", tmp_path / "a.chevet")
    assert (tmp_path / "a.chevet").read_bytes() == b"mine"


def test_a_screen_that_was_open_on_the_empty_campaign_gets_the_archive_and_its_dice(data, tmp_path):
    path, original = tmp_path / "a.chevet", desk_of(BRIGANDYNE, *EVENINGS[BRIGANDYNE])
    with (
        closing(OpenCampaign.create(BRIGANDYNE, path)) as screen,
        closing(OpenCampaign.open(path)) as terminal,
    ):
        fill_campaign(data, "a.json", terminal)
        assert terminal.world() == screen.world() == original.world()
        assert export_campaign(screen) == data
        for line in ("redo", "damage all 1d10"):
            assert outcome(screen, line) == outcome(original, line)


def test_the_party_is_checked_again_only_when_it_changes(tmp_path, monkeypatch):
    data = export_campaign(
        desk_of(BRIGANDYNE, "add Loup count=50", *["damage Loup-1 1", "heal Loup-1 1"] * 50)
    )
    folded = []
    monkeypatch.setattr(invariants, "fold", lambda name: folded.append(name) or name)
    import_campaign(data, "a.json", tmp_path / "a.chevet")
    assert 50 <= len(folded) <= 150


def test_the_size_limit_holds_both_ways(data, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "ARCHIVE_BYTES", len(data) - 1)
    assert refusal_of(data, tmp_path) == "source-too-large"
    with pytest.raises(Refusal, match="campaign-too-large"):
        export_campaign(desk_of(BRIGANDYNE, *EVENINGS[BRIGANDYNE]))


def test_an_older_archive_goes_through_the_migrations(data, tmp_path, monkeypatch):
    def shift_the_clock(connection):
        tables.write_values(connection, "parts", {"now": b"999999"})

    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, shift_the_clock))
    with restored(data, tmp_path) as copy:
        assert copy.world().now == 999_999
        assert json.loads(export_campaign(copy))["version"] == json.loads(data)["version"] + 1


# The two files below were written by version 1 and must never be written again.
def test_the_frozen_brigandyne_archive_still_imports(tmp_path):
    with restored((SAMPLES / "version-1-brigandyne.json").read_bytes(), tmp_path) as campaign:
        assert {name: sheet["pv"] for name, sheet in sheets(campaign).items()} == {
            "Aubin": "11/14",
            "Hélène": "12/14",
            "Loup": "17/17",
        }
        campaign.do("redo")
        assert list(sheets(campaign)) == ["Aubin", "Hélène"]


def test_the_frozen_guerre_astrale_archive_still_awaits_its_die(tmp_path):
    with restored((SAMPLES / "version-1-guerre-astrale.json").read_bytes(), tmp_path) as campaign:
        assert sheets(campaign)["Cédric"]["pv"] == "28/30"
        assert campaign.do("answer 2").events
        assert sheets(campaign)["Cédric"]["pv"] == "26/30"
