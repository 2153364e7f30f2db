"""What the GM's screen is sent, its phrases and its colours."""

import re

import pytest

from chevet.app.requests.pages import UI
from chevet.core.model.state import Table
from chevet.core.notation.clock import parse_span
from chevet.games import MODULES, load_game
from chevet.wording.words import load

PARTY = ["add Aubin pv=14 END=45 metal=3", "add Berthe pv=11 armour=1"]


@pytest.fixture
def ask(gm):
    return gm.start("brigandyne", "c", PARTY).ask


def hit(amount, kind, **options):
    return {"verb": "damage", "who": "Aubin", "parts": [{"amount": amount, "type": kind}]} | options


def test_a_preview_shows_the_sum_and_changes_nothing(ask):
    before = ask("screen")
    preview = ask("preview", command=hit("6", "acide"))
    assert re.search("6 − 3.*11/14.*3 → 2", " ".join(preview["lines"]))
    assert (preview["roll"], ask("screen")) == (None, before)


def test_a_preview_stops_at_the_first_die_whatever_it_would_show(gm, ask):
    previews = []
    for die in (1, 10):
        gm.do(f"dice clear {die}")
        previews.append(
            [ask("preview", command=c) for c in (hit("1d10", "normal"), hit(5, "normal", toxin="arsenic"))]
        )
    assert previews[0] == previews[1]
    rolled, poisoned = previews[0]
    assert (rolled["lines"], rolled["roll"]["dice"]) == ([], "1d10")
    assert "12/14" in poisoned["lines"][0]
    assert poisoned["roll"]["dice"] == "1d100"


@pytest.mark.parametrize("command", ["{", {}, {"verb": "undo"}, hit("x", "acide"), hit(1, "?")])
def test_a_preview_explains_what_would_be_refused(ask, command):
    preview = ask("preview", command=command)
    assert preview["problem"]
    assert preview["lines"] == []


def test_the_screen_carries_the_last_command_with_its_dice(gm, ask):
    gm.do("dice 88 12", "test Aubin,Berthe END", "heal Aubin 1", "undo")
    screen = ask("screen")
    assert [(d["number"], d["value"], d["success"]) for d in screen["dice"]] == [
        (1, "88", False),
        (2, "12", True),
    ]
    assert (screen["undo"], screen["redo"]) == ("Aubin, Berthe : test d’END", "Aubin : guérison de 1 PV")
    assert (screen["undo_line"], screen["redo_line"]) == ("test Aubin,Berthe END", "soigne Aubin 1")
    assert screen["latest"]["number"] == screen["head"] == 4
    assert "88" in screen["latest"]["told"]["lines"][0]["text"]


def test_the_story_comes_in_pages_with_no_gap(gm, ask):
    gm.do(*["damage Aubin 0"] * 100)
    first = [chapter["number"] for chapter in ask("story", before=103)]
    second = [chapter["number"] for chapter in ask("story", before=first[-1])]
    assert second and first + second == list(range(102, 0, -1))


def test_a_days_details_come_on_demand(gm, ask):
    gm.do(
        "rule weather-armour=protects",
        "set tous pv=500/500",
        "apply tous grand-froid",
        "apply tous faim",
        "advance 9days",
    )
    latest = ask("screen")["latest"]
    day = latest["told"]["summed"][1]
    details = ask("details", chapter=latest["number"], part=day["part"])["lines"]
    assert len(details) > 1 and {line["day"] for line in details} == {day["label"]}
    assert ask("details", chapter=99, part=day["part"])["lines"] == []


def test_the_last_round_follows_renames_and_undo_and_ends_with_its_scene(gm, ask):
    def rounds():
        found = ask("lately", verb="drink", since=["scene"], seconds=3600)
        return [(played["command"]["drink"], played["who"]) for played in found]

    gm.do("drink Aubin vin", "drink Berthe biere", "undo", "rename Aubin Albin", "rename Berthe Aubin")
    assert rounds() == [("vin", ["Albin"])]
    gm.do("scene")
    assert rounds() == []
    gm.do("undo", "advance 2h")
    assert rounds() == []
    gm.do("drink party cidre")
    assert rounds() == [("cidre", ["Albin", "Aubin"])]


def test_danger_is_for_this_character(gm, ask):
    # At 1 PV, the venom fells him exactly when he fails his END of 45.
    gm.do("set Aubin pv=1")
    assert ask("danger", who="Aubin", peril="serpent-d-ombre")["down"] == pytest.approx(0.55)
    assert ask("danger", who="Berthe", peril="serpent-d-ombre")["down"] == 0
    assert "Zoé" in gm.refusal("danger", who="Zoé", peril="arsenic").message


def test_completion_and_sheets(ask):
    assert ask("complete", line="degats Aubin,Be") == {"kept": "degats Aubin,", "words": ["Berthe"]}
    assert ask("sheets")[0]["fields"].items() >= {"pv": "14/14", "metal": "3", "rolls": "auto"}.items()


def test_every_phrase_is_in_both_languages_with_the_same_blanks():
    for key, (french, english) in load("phrases/screen").items():
        assert french
        assert english
        assert sorted(re.findall("{.*?}", french)) == sorted(re.findall("{.*?}", english)), key


def scripts_of(*folders):
    return "".join(path.read_text(encoding="utf-8") for folder in folders for path in folder.rglob("*.js"))


@pytest.mark.parametrize("game", MODULES)
def test_every_phrase_that_the_screen_names_exists(gm, game):
    options = gm.start(game, "c").ask("options")
    named = set(re.findall(r'\bsay\("([^"]+)"', scripts_of(UI / "screen", load_game(game).folder)))
    fields = [field for form in options["forms"] for field in form["fields"] if field["kind"] == "duration"]
    named |= {f"span.{preset}" for field in fields for preset in field["presets"]}
    assert named - {*load("phrases/screen"), *options["phrases"]} == set()


@pytest.mark.parametrize("game", MODULES)
def test_every_verb_has_a_form_or_a_button(gm, game):
    forms = gm.start(game, "c").ask("options")["forms"]
    scripts = scripts_of(UI / "screen", UI / "panels", load_game(game).folder)
    reached = {form["id"] for form in forms if form["listed"] or form["under"]}
    reached |= set(re.findall(r'(?:verb: |formButton\(|openForm\(|step\()"([a-z-]+)"', scripts))
    # An `action` comes ready-made in a card's offer, `resume` in a stop, `brew` and `supply` from the editor.
    # The panels, the timeline and a team's row answer the queries.
    otherwise = {"action", "resume", "brew", "supply", "odds", "danger", "aim", "coming", "census"}
    assert {verb.name for verb in load_game(game).verbs} - reached <= otherwise


def test_the_screen_knows_no_game():
    sources = "".join(path.read_text(encoding="utf-8") for path in (UI / "screen").rglob("*.*"))
    first, second = ({verb.name for verb in load_game(game).verbs} for game in MODULES)
    own = {
        *MODULES,
        *(first ^ second),
        *(id for game in MODULES for id in load_game(game).choices("hazard", Table())),
    }
    assert (
        own & set(re.findall(r'(?:verb: |Form\(|knows\(|(?:id|game|value) === )"([a-z-]+)"', sources))
        == set()
    )


def test_the_spans_on_buttons_read_as_the_durations_that_they_name():
    for key, pair in load("phrases/screen").items():
        if re.match(r"span\.\d", key):
            assert {parse_span(side) for side in pair} == {parse_span(key.removeprefix("span."))}


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (0, 2, 4)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("selector", [":root {", ':root[data-theme="light"] {'])
def test_both_themes_have_the_contrast_of_wcag_aa(selector):
    block = (UI / "base.css").read_text(encoding="utf-8").split(selector)[1].split("}")[0]
    light = {name: luminance(colour) + 0.05 for name, colour in re.findall(r"--([\w-]+): #(\w{6});", block)}
    inks = ("text", "muted", "accent", "good", "bad", "warn", "secret", "info")
    needs = [
        (ink, ground, least)
        for ink, least in (dict.fromkeys(inks, 4.5) | {"edge": 3}).items()
        for ground in ("bg", "surface", "raised")
    ]
    for ink, ground, least in [*needs, ("on-accent", "accent", 4.5)]:
        assert max(light[ink] / light[ground], light[ground] / light[ink]) >= least, (ink, ground)
