import base64
import hashlib
import re
from pathlib import Path

import pytest

import chevet.web
from chevet.core.notation.clock import DAY, HOUR, MINUTE
from chevet.games import load_game
from chevet.web.panel_routes import ROUTES
from chevet.wording.words import load

BASE = "/ui/c/Table"
GAMES = ["brigandyne", "guerre-astrale"]
VENOM = {
    "kind": "poison",
    "name": "Venin noir",
    "phases": [
        {"duration": "9 turns", "triggers": [{"when": "start", "steps": [{"do": "damage", "amount": 12}]}]}
    ],
}


def table(server, *lines, game="brigandyne"):
    server.new_campaign(game, "Table", lines)


def get(server, path, status=200, **params):
    response = server.client.get(f"{BASE}/{path}", params=params)
    assert response.status_code == status, response.text
    return response


def post(server, path, body, status=200):
    response = server.client.post(f"{BASE}/{path}", json=body)
    assert response.status_code == status, response.text
    return response.json()


def brew(server, entries):
    response = server.client.post("/api/campaigns/Table/commands", json={"verb": "brew", "entries": entries})
    assert response.status_code == 200, response.text


def pasted(text, **options):
    return {"sources": [{"name": "", "data": base64.b64encode(text.encode()).decode()}], **options}


def test_a_prognosis_opens_answered_beside_its_what_ifs(server):
    table(server, "add A pv=14 END=45", "apply A asphyxie")
    answer = get(server, "panels/prognosis", who="a").json()
    as_is, *others = answer["scenarios"]
    assert answer["axis"]["seconds"] == 2 * MINUTE
    assert as_is["down"] == pytest.approx(0.665966141505)
    assert re.fullmatch(r"A a 67\s% de risque de tomber d’ici 2 min\.", as_is["headline"])
    assert {other["label"]: other["down"] for other in others}["À l’abri de tout danger"] == 0
    assert len(answer["axis"]["moments"]) == len(as_is["curves"]["down"])


@pytest.mark.parametrize(
    ("line", "horizon"),
    [
        ("apply A serpent-d-ombre save=no", 2 * MINUTE),
        ("apply A enflamme", 2 * MINUTE),
        ("apply A serpent-d-argent save=no", HOUR),
        ("apply A grand-froid", DAY),
        ("apply A pneumonie save=no", 14 * DAY),
        ("apply A pneumonie save=no incubation=20days", 60 * DAY),
        ("damage A 3", 30 * DAY),
    ],
)
def test_the_horizon_suits_the_trouble(server, line, horizon):
    table(server, "add A pv=9", line)
    answer = get(server, "panels/prognosis", who="A", **{"if": "heal A 1"}).json()
    assert answer["axis"]["seconds"] == horizon


@pytest.mark.parametrize("game", GAMES)
def test_every_suggested_what_if_can_be_asked(server, game):
    hazard = next(iter(load_game(game).hazards))
    table(server, 'add "Jean d’Ys" pv=20', f'apply "Jean d’Ys" {hazard}', game=game)
    ideas = get(server, "panels/prognosis", who="Jean d’Ys").json()["ideas"]
    by_group = {idea["group"]: idea for idea in ideas}
    assert len(by_group) == 3
    for idea in by_group.values():
        answer = get(server, "panels/prognosis", who="Jean d’Ys", seconds=120, **{"if": idea["line"]}).json()
        assert len(answer["scenarios"]) == 1


def test_a_bad_question_is_refused_in_words(server):
    table(server, "add A pv=9")
    for params in ({"who": "Z"}, {"who": "A", "seconds": 7}, {"who": "A", "if": "undo"}):
        assert get(server, "panels/prognosis", 422, **params).json()["message"]


def test_everyone_is_fit_when_the_slowest_is(server):
    table(server, "add A,B,C pv=14", "add Orc pv=14 npc", "damage A 1", "damage B 5", "damage Orc 13")
    answer = get(server, "panels/recovery").json()
    assert [(one["who"], one["median"]) for one in answer["each"]] == [
        ("A", "dans 22 h"),
        ("B", "dans 4 jours 22 h"),
        ("C", "déjà"),
    ]
    assert answer["together"][:7] == [0, 0, 0, 0, 0, 1, 1]
    assert "d’ici 5 jours" in answer["headline"]


def test_a_party_out_in_the_cold_is_followed_for_days_and_not_months(server):
    table(server, "add A,B pv=30 temperature=-25", game="guerre-astrale")
    answer = get(server, "panels/recovery").json()
    assert (answer["axis"]["seconds"], answer["exact"]) == (3 * DAY, True)


def test_the_party_is_told_who_will_fall_first(server):
    table(server, "add A,B pv=9", "damage A 2", "apply B enflamme")
    answer = get(server, "panels/recovery").json()
    assert "B tombera sans doute" in answer["headline"]
    assert answer["each"][0]["median"] == "dans 1 jour 22 h"


def test_the_partys_chances_multiply(server):
    table(server, "add A,B pv=14 END=40", "apply A,B gauchere save=no")
    answer = get(server, "panels/recovery", who=["A", "B"]).json()
    assert answer["together"][1] == pytest.approx(0.4**2)
    assert re.search("d’ici 3 jours une fois sur deux, et d’ici 6 jours", answer["headline"])


def test_recovery_of_nobody_and_of_the_fallen(server):
    table(server)
    assert get(server, "panels/recovery").json()["each"] == []
    server.do("Table", "add A pv=3", "damage A 5")
    assert "Tout le monde est à terre" in get(server, "panels/recovery").json()["headline"]
    server.do("Table", "add B pv=9", "damage B 2")
    assert re.search(r"d’ici 2 jours.* Sans compter A,", get(server, "panels/recovery").json()["headline"])
    server.do("Table", "apply B syphilis save=no")
    assert re.search(r"il y a 0\s% de chances", get(server, "panels/recovery").json()["headline"])
    assert "déjà à terre" in get(server, "panels/prognosis", who="A").json()["scenarios"][0]["headline"]


def test_panels_answer_while_a_die_is_awaited(server):
    table(server, "add A pv=9 rolls=manual", "test A END")
    assert get(server, "panels/prognosis", who="A").json()["scenarios"][0]["down"] == 0
    assert post(server, "panels/homebrew/check", {"entry": VENOM})["lines"]


@pytest.mark.parametrize("game", GAMES)
def test_each_house_rule_is_explained(server, game):
    table(server, game=game)
    rules = get(server, "panels/house-rules").json()
    assert [rule["id"] for rule in rules] == [rule.id for rule in load_game(game).house_rules]
    for rule in rules:
        assert rule["about"]
        assert not any("rule." in label for label in [rule["title"], *dict(rule["values"]).values()])


def test_the_reference_has_homebrew_and_its_danger(server):
    table(server)
    brew(server, {"venin-noir": VENOM})
    assert next(t for t in get(server, "panels/rules").json() if t["id"] == "venin-noir")["danger"]
    danger = get(server, "panels/danger", id="venin-noir", duration="1h").json()
    assert (danger["stat"], danger["within"]) == ("END", "1 h")
    assert danger["down"][0] == pytest.approx([0.75, 0.75, 0, 0])


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_entry_is_a_sound_draft(server, game):
    table(server, game=game)
    topics = {topic["id"]: topic["lines"] for topic in get(server, "panels/rules").json()}
    for item in get(server, "panels/homebrew").json()["built_in"]:
        checked = post(server, "panels/homebrew/check", {"entry": item["entry"] | {"name": "Copie"}})
        assert checked["lines"] == topics[item["id"]][: len(checked["lines"])]
        assert (checked["id"], checked["replaces"]) == ("copie", None)


def test_a_draft_is_weighed_without_being_saved(server):
    table(server)
    before = server.state("Table")
    assert post(server, "panels/homebrew/danger", {"entry": VENOM})["down"][4][0] == pytest.approx(0.35)
    assert get(server, "panels/homebrew").json()["homebrew"] == []
    assert server.state("Table") == before


def test_a_draft_says_what_it_would_replace(server):
    table(server)
    brew(server, {"venin-noir": VENOM})
    assert post(server, "panels/homebrew/check", {"entry": VENOM})["replaces"] == "Venin noir"
    assert post(server, "panels/homebrew/check", {"entry": VENOM, "id": "venin-noir"})["replaces"] is None
    assert (
        post(server, "panels/homebrew/check", {"entry": VENOM | {"name": "grippe"}})["replaces"] == "Grippe"
    )


def test_a_mistake_names_its_place_in_the_forms_words(server):
    table(server)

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
        problem = post(server, "panels/homebrew/check", {"entry": VENOM | change})["problem"]
        assert problem["key"] == key
        assert words in problem["message"]
    for name in ({"fr": 3}, [], 7, None):
        assert post(server, "panels/homebrew/check", {"entry": VENOM | {"name": name}})["problem"]


def test_pasted_homebrew_becomes_drafts(server):
    table(server, game="guerre-astrale")
    [read] = post(server, "panels/homebrew/read", {"text": "Venin : Immédiat: force(12), effet(-1d4 PV)"})
    assert read["entry"]["phases"][0]["triggers"][0]["steps"][0]["difficulty"] == 12
    assert post(server, "panels/homebrew/read", {"text": "Nom;PV\nA;3"}, 422)["code"] == "no-homebrew-pasted"
    assert post(server, "panels/homebrew/read", {"text": "bonjour"}, 422)["code"] == "no-homebrew-pasted"
    assert (
        "PW"
        in post(server, "panels/homebrew/read", {"text": "Immédiat: force(1), effet(-1d4 PW)"}, 422)[
            "message"
        ]
    )


def test_an_import_waits_for_a_choice_and_is_one_undo_step(server):
    table(server, "add Aubin pv=9")
    before, cells = server.state("Table"), "Nom\tPV\tCouleur\nAubin\t14\tbleu\nBerthe\t11\trouge"
    preview = post(server, "import/preview", pasted(cells))
    assert (preview["clashes"], preview["ready"]) == (["Aubin"], False)
    assert {"read", "ignored"} <= {note["kind"] for note in preview["report"]}
    assert post(server, "import", pasted(cells), 422)["code"] == "names-clash"
    only_known = pasted("Nom;PV\nAubin;3", on_clash="skip")
    assert post(server, "import", only_known, 422)["code"] == "import-changes-nothing"
    assert server.state("Table") == before
    wish = pasted(cells, on_clash="replace", revision=preview["revision"])
    assert post(server, "import", wish)["names"] == ["Aubin", "Berthe"]
    assert server.state("Table")["characters"]["Aubin"]["pv"] == 14
    assert post(server, "import", wish, 409)["code"] == "stale"
    server.do("Table", "undo")
    assert server.state("Table") == before


def test_a_file_near_the_size_limit_reaches_its_reader(server):
    table(server)
    assert post(server, "import/preview", pasted(" " * 9_000_000), 422)["code"] == "nothing-to-import"


def test_exports_are_downloads_that_import_back(server):
    table(server, "add Côme pv=9")
    brew(server, {"venin-noir": VENOM})
    files = [get(server, f"export/{name}") for name in ("party.csv", "homebrew.toml", "campaign.json")]
    assert files[0].headers["content-disposition"] == "attachment; filename*=UTF-8''table-personnages.csv"
    assert files[2].json()
    server.do("Table", "dismiss Côme", "forget venin-noir")
    sources = [{"name": "f", "data": base64.b64encode(file.content).decode()} for file in files[:2]]
    assert post(server, "import", {"sources": sources})["names"] == ["Côme", "Venin noir"]


@pytest.mark.parametrize("path", ["export/recap.md", "export/recap.html"])
def test_a_recap_keeps_secrets_unless_asked(server, path):
    table(server, "add A pv=9", "apply A arsenic save=no secret")
    assert "Arsenic" not in get(server, path).text
    assert "Arsenic" not in get(server, path, secrets="false").text
    assert "Arsenic" in get(server, path, secrets="true").text


def test_the_printable_recap_may_use_its_own_style_and_nothing_else(server):
    table(server, "add A pv=9")
    response = get(server, "export/recap.html")
    [style] = re.findall(r"<style>(.*?)</style>", response.text, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert response.headers["content-security-policy"].startswith(
        f"default-src 'none'; style-src 'sha256-{digest}';"
    )


def test_a_seat_reaches_no_panel(server):
    table(server, "add A pv=9")
    with server.client_for(server.seat_token("Table", "A")) as seat:
        for route in ROUTES:
            [path], method = route.paths, "POST" if "POST" in route.http_methods else "GET"
            assert seat.request(method, BASE + path).status_code == 403


def test_every_phrase_that_a_panel_names_exists_in_both_languages():
    phrases, folder = load("phrases/panels"), Path(chevet.web.__file__).parent.parent / "ui" / "panels"
    for script in folder.glob("*.js"):
        text = script.read_text(encoding="utf-8")
        named = re.findall(r'\bsay\("([^"]+)"', text) + [
            f"brew.{k}" for k in re.findall(r'\blabel\("([^"]+)"', text)
        ]
        assert script.name == "seats.js" or set(named) <= phrases.keys(), script.name
    for key, (french, english) in phrases.items():
        assert set(re.findall(r"{\w+", french)) == set(re.findall(r"{\w+", english)), key
