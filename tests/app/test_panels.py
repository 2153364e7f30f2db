import base64
import re

import pytest
from calling import content, upload

from chevet.app.requests.pages import UI
from chevet.games import load_game
from chevet.wording.words import load

GAMES = ["brigandyne", "guerre-astrale"]
VENOM = {
    "kind": "poison",
    "name": "Venin noir",
    "phases": [
        {"duration": "9 turns", "triggers": [{"when": "start", "steps": [{"do": "damage", "amount": 12}]}]}
    ],
}


def table(gm, *lines, game="brigandyne"):
    gm.start(game, "Table", lines)


def brew(gm, entries):
    gm.do({"verb": "brew", "entries": entries})


def pasted(text, **options):
    return {"sources": [upload(text)], **options}


def check(gm, draft):
    return gm.ask("check-brew", draft=draft)


def test_panels_answer_while_a_die_is_awaited(gm):
    table(gm, "add A pv=9 rolls=manual", "test A END")
    assert gm.ask("prognosis", who=["A"], plans=[{"label": "", "commands": []}])["comparison"]
    assert check(gm, {"entry": VENOM})["lines"]


@pytest.mark.parametrize("game", GAMES)
def test_each_house_rule_is_explained(gm, game):
    table(gm, game=game)
    rules = gm.ask("house-rules")
    assert [rule["id"] for rule in rules] == [rule.id for rule in load_game(game).house_rules]
    for rule in rules:
        assert rule["about"]
        assert not any("rule." in label for label in [rule["title"], *dict(rule["values"]).values()])


def test_the_reference_has_homebrew_and_its_danger(gm):
    table(gm)
    brew(gm, {"venin-noir": VENOM})
    assert next(t for t in gm.ask("rules") if t["id"] == "venin-noir")["danger"]
    danger = gm.ask("danger-table", id="venin-noir", duration="1h")
    assert (danger["stat"], danger["within"]) == ("END", "1 h")
    assert danger["down"][0] == pytest.approx([0.75, 0.75, 0, 0])


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_entry_is_a_sound_draft(gm, game):
    table(gm, game=game)
    topics = {topic["id"]: topic["lines"] for topic in gm.ask("rules")}
    for item in gm.ask("homebrew")["built_in"]:
        checked = check(gm, {"entry": item["entry"] | {"name": "Copie", "aliases": []}})
        # The book's hazards have pages in the game's own words.
        if item["entry"]["kind"] != "hazard":
            assert checked["lines"] == topics[item["id"]][: len(checked["lines"])]
        assert (list(checked["command"]["entries"]), checked["replaces"]) == (["Copie"], None)


def test_a_draft_is_weighed_without_being_saved(gm):
    table(gm)
    before = gm.state()
    assert gm.ask("brew-danger", draft={"entry": VENOM})["down"][4][0] == pytest.approx(0.35)
    assert gm.ask("homebrew")["homebrew"] == []
    assert gm.state() == before


def test_a_draft_says_what_it_would_replace(gm):
    table(gm)
    brew(gm, {"venin-noir": VENOM})
    assert check(gm, {"entry": VENOM})["replaces"] == "Venin noir"
    assert check(gm, {"entry": VENOM, "id": "venin-noir"})["replaces"] is None
    assert check(gm, {"entry": VENOM | {"name": "grippe"}})["replaces"] == "Grippe"


def test_a_renamed_entry_answers_to_its_new_name_only(gm):
    table(gm)
    brew(gm, {"venin-noir": VENOM, "v2": VENOM | {"name": "Venin gris"}})

    def rename(id, name):
        return check(gm, {"id": id, "entry": VENOM | {"name": name}})

    assert rename("venin-noir", "Venin gris")["problem"]["key"] == "name"
    gm.do(rename("venin-noir", "Venin rouge")["command"])
    gm.do(rename("v2", "Venin vert")["command"])
    assert [entry["id"] for entry in gm.ask("homebrew")["homebrew"]] == ["venin-rouge", "v2"]
    gm.do("add A pv=9")
    for old in ("venin-noir", "venin-gris"):
        assert gm.refusal("play", command=f"apply A {old}").code == "unknown-word"


@pytest.mark.parametrize(
    "use", ["set A venom=venin-noir", "model Aspic venom=venin-noir", 'later 1h apply A "Venin noir"']
)
def test_renaming_an_entry_breaks_nothing_that_relies_on_it(gm, use):
    table(gm)
    brew(gm, {"venin-noir": VENOM})
    gm.do("add A pv=9", use)
    gm.do(check(gm, {"id": "venin-noir", "entry": VENOM | {"name": "Venin rouge"}})["command"])
    assert [(one["id"], one["label"]) for one in gm.ask("homebrew")["homebrew"]] == [
        ("venin-rouge", "Venin rouge")
    ]
    assert gm.refusal("play", command="forget venin-rouge").code == "still-named"


def test_a_mistake_names_its_place_in_the_forms_words(gm):
    table(gm)

    def trigger(**keys):
        return {"phases": [{"triggers": [{"every": "1 day", "steps": [{"do": "end"}], **keys}]}]}

    for change, key, words in [
        ({"name": " "}, "name", "Remplissez"),
        ({"name": "Faim"}, "name", "déjà un état"),
        ({"virulence": "fort"}, "virulence", "nombre entier"),
        (trigger(every="0 days"), "phases[1].triggers[1].every", "Une période"),
        (trigger(every=None), "phases[1].triggers[1].every", "intervalle"),
        (trigger(steps=[]), "phases[1].triggers[1].steps", "Ajoutez un effet"),
        (trigger(steps=[{"do": "go", "to": "x"}]), "phases[1].triggers[1].steps[1].to", "n’existe plus"),
        (trigger(steps=[{"do": "damage"}]), "phases[1].triggers[1].steps[1].amount", "Remplissez"),
    ]:
        problem = check(gm, {"entry": VENOM | change})["problem"]
        assert problem["key"] == key
        assert words in problem["message"]
    for name in ({"fr": 3}, [], 7, None):
        assert check(gm, {"entry": VENOM | {"name": name}})["problem"]


def test_pasted_homebrew_becomes_drafts(gm):
    table(gm, game="guerre-astrale")
    [read] = gm.ask("read-brew", text="Venin : Immédiat: force(12), effet(-1d4 PV)")
    assert read["entry"]["phases"][0]["triggers"][0]["steps"][0]["difficulty"] == 12
    assert gm.refusal("read-brew", text="Nom;PV\nA;3").code == "no-homebrew-pasted"
    assert gm.refusal("read-brew", text="bonjour").code == "no-homebrew-pasted"
    assert "PW" in gm.refusal("read-brew", text="Immédiat: force(1), effet(-1d4 PW)").message


def test_an_import_waits_for_a_choice_and_is_one_undo_step(gm):
    table(gm, "add Aubin pv=9")
    before, cells = gm.state(), "Nom\tPV\tCouleur\nAubin\t14\tbleu\nBerthe\t11\trouge"
    preview = gm.ask("preview-import", wish=pasted(cells))
    assert (preview["clashes"], preview["ready"]) == (["Aubin"], False)
    assert {"read", "ignored"} <= {note["kind"] for note in preview["report"]}
    assert gm.refusal("import", wish=pasted(cells)).code == "names-clash"
    only_known = pasted("Nom;PV\nAubin;3", on_clash="skip")
    assert gm.refusal("import", wish=only_known).code == "import-changes-nothing"
    assert gm.state() == before
    wish = {"wish": pasted(cells, on_clash="replace"), "revision": preview["revision"]}
    assert gm.ask("import", **wish)["names"] == ["Aubin", "Berthe"]
    assert gm.state()["characters"]["Aubin"]["pv"] == 14
    assert gm.refusal("import", **wish).code == "stale"
    gm.do("undo")
    assert gm.state() == before


def test_the_chosen_encoding_is_only_for_the_file_whose_own_is_uncertain(gm):
    table(gm)
    old = {"name": "mac.csv", "data": base64.b64encode("Nom;PV\nHélène;3".encode("mac-roman")).decode()}
    sources = [upload("Nom;PV\nZoé;4"), old]
    assert gm.ask("import-readings", sources=sources[:1]) == []
    assert {"encoding": "mac-roman", "word": "Hélène"} in gm.ask("import-readings", sources=sources)
    assert gm.ask("import", wish={"sources": sources, "encoding": "mac-roman"})["names"] == ["Zoé", "Hélène"]


def test_a_file_near_the_size_limit_reaches_its_reader(gm):
    table(gm)
    assert gm.refusal("preview-import", wish=pasted(" " * 9_000_000)).code == "nothing-to-import"


def test_exports_are_downloads_that_import_back(gm):
    table(gm, "add Côme pv=9")
    brew(gm, {"venin-noir": VENOM})
    files = [gm.ask("export", format=format) for format in ("csv", "pack", "json")]
    assert files[0]["name"] == "table-personnages.csv"
    assert b"brigandyne" in content(files[2])
    gm.do("dismiss Côme", "forget venin-noir")
    sources = [upload(content(file), "f") for file in files[:2]]
    assert gm.ask("import", wish={"sources": sources})["names"] == ["Venin noir", "Côme"]


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_recap_keeps_secrets_unless_asked(gm, format):
    table(gm, "add A pv=9", "apply A arsenic save=no secret")
    assert b"Arsenic" not in content(gm.ask("export", format=format))
    assert b"Arsenic" in content(gm.ask("export", format=format, secrets=True))


def test_every_phrase_that_a_panel_names_exists_in_both_languages():
    for script in (UI / "panels").rglob("*.js"):
        text = script.read_text(encoding="utf-8")
        is_of_screen = re.search(r'\bsay\b.* from "../screen/store.js"', text)
        phrases = load(
            "phrases/" + ("odds" if "words.js" in text else "screen" if is_of_screen else "panels")
        )
        named = re.findall(r'\bsay\("([^"]+)"', text) + [
            f"brew.{k}" for k in re.findall(r'\blabel\("([^"]+)"', text)
        ]
        assert script.name == "seats.js" or set(named) <= phrases.keys(), script.name
    for key, (french, english) in load("phrases/panels").items():
        assert set(re.findall(r"{\w+", french)) == set(re.findall(r"{\w+", english)), key


def test_sinking_into_drink_is_never_good_news_on_a_phone(gm):
    table(gm)
    gm.do("add Buveur pv=10 FOR=10 END=30", "dice 3 88 88", *["drink Buveur biere"] * 3)
    story = gm.seat("Buveur").ask("seat")["story"]
    assert any("a l’alcool mauvais" in line["text"] for line in story)
    assert [line["tone"] for line in story if "Ivre mort" in line["text"]] == ["bad"]
    assert "good" not in {line["tone"] for line in story}
