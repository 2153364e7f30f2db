"""What « Vos créations » asks of the application, beside entries of the book's kinds."""

import pytest

from chevet.effects.model.definition import Bonus, Definition, Edge, Phase, Row, Step, Trigger
from chevet.views.creations import declared_shapes
from chevet.wording.words import load

GAMES = ["brigandyne", "guerre-astrale"]


def check(gm, entry, id=None):
    return gm.ask("check-brew", draft={"entry": entry, "id": id})


def hazard(*steps, every="6h"):
    return {
        "kind": "hazard",
        "name": "Altitude",
        "phases": [{"triggers": [{"every": every, "steps": steps}]}],
    }


def plain(lines):
    return [line.replace("\xa0", " ") for line in lines]


def test_every_key_of_the_format_is_in_a_form():
    parts = {
        "entry": Definition,
        "phase": Phase,
        "trigger": Trigger,
        "bonus": Bonus,
        "edge": Edge,
        "row": Row,
    }
    for name, part in (parts | {step.__struct_config__.tag: step for step in Step.__args__}).items():
        shape = declared_shapes()[name]
        unseen = {"entry": {"id", "book"}, "phase": {"id"}}.get(name, set())
        assert {*part.__struct_encode_fields__} - {*(c.key for c in shape.controls), *shape.kept} == unseen
        assert {f"brew.kept.{key}" for key in shape.kept} <= load("phrases/panels").keys()


@pytest.mark.parametrize("game", GAMES)
def test_every_control_has_words(gm, game):
    gm.start(game, "Table", [])
    for shape in gm.ask("homebrew")["forms"]["shapes"].values():
        assert all(
            one["label"] or one["type"] == "parts" or one["key"] == "steps" for one in shape["controls"]
        )


@pytest.mark.parametrize("game", GAMES)
def test_what_is_opened_and_saved_stays_as_it_was(gm, game):
    gm.start(game, "Table", [])
    gm.ask("import", wish={"sources": [], "sample": True})
    gm.do("field Arme text default=dague", "field Or number secret", "supply water lack=scorbut")
    before = gm.ask("homebrew")
    for item in (*before["homebrew"], *before["fields"], *before["supplies"]):
        checked = check(gm, item["entry"], item["id"])
        assert (checked["problem"], checked["replaces"]) == (None, None)
        gm.do(checked["command"])
    assert gm.ask("homebrew") == before


def test_a_variant_of_the_book_follows_this_tables_house_rules_and_is_tied_to_none(gm):
    gm.start("brigandyne", "Table", ["rule weather-armour=protects"])
    [cold] = (item["entry"] for item in gm.ask("homebrew")["built_in"] if item["id"] == "grand-froid")
    [trigger] = cold["phases"][0]["triggers"]
    assert trigger["steps"][0]["armour"]
    assert "rule" not in trigger


def test_sentences_say_where_a_branch_ends(gm):
    gm.start("brigandyne", "Table", [])
    save = {"do": "save", "stat": "VOL", "failure": [{"do": "die"}]}
    heal = {"do": "heal", "amount": "1 + ticks"}
    assert plain(check(gm, hazard(save, heal, every="2 days"))["lines"]) == [
        "Tous les 2 jours : jet de Volonté (difficulté 0) (en cas d’échec, la mort), "
        "gain de (1 + nombre de fois précédentes) PV."
    ]


def test_renaming_follows_a_draft_that_names_itself_a_field_and_a_supply(gm):
    gm.start(
        "brigandyne", "Table", ["add A pv=9", "field Or number", "supply Citrons", "stock party Citrons=4"]
    )
    entry = hazard({"do": "remove", "id": "altitude"})
    gm.do(check(gm, entry)["command"])
    gm.do(check(gm, entry | {"name": "Cimes"}, "altitude")["command"])
    gm.do(check(gm, {"kind": "supply", "name": "Limes", "lack": "cimes"}, "Citrons")["command"])
    gm.do("set A Or=3", check(gm, {"kind": "field", "name": "Écus", "holds": "number"}, "Or")["command"])
    state = gm.state()
    assert (state["stocks"]["party"]["Limes"], state["characters"]["A"]["fields"]) == (4, {"Écus": 3})
    pages = {page["title"]: plain(page["lines"]) for page in gm.ask("rules")}
    assert pages["Limes"][-1] == pages["Cimes"][0] == "Toutes les 6 h : Cimes prend fin."


def test_a_mistake_in_a_field_or_a_supply_names_its_place(gm):
    gm.start("brigandyne", "Table", ["field Or number"])
    gauge = {"kind": "field", "name": "Folie", "holds": "gauge", "default": "0/10"}
    for entry, key in [
        (gauge | {"name": "END"}, "name"),
        (gauge | {"name": "Or"}, "holds"),
        (gauge | {"default": "beaucoup"}, "default"),
        (gauge | {"levels": [{"from": 3, "to": 1}]}, "levels[1].to"),
        (gauge | {"levels": [{}, {"bonuses": [{"to": "VOL"}]}]}, "levels[2].bonuses[1].amount"),
        ({"kind": "supply", "name": "a=b"}, "name"),
    ]:
        assert check(gm, entry)["problem"]["key"] == key
    assert check(gm, {"kind": "supply", "name": "eau"})["replaces"] == "Eau"


@pytest.mark.parametrize("game", GAMES)
def test_his_entries_are_offered_wherever_the_books_are(gm, game):
    gm.start(game, "Table", ["add A pv=9"])
    gm.do(check(gm, hazard({"do": "damage", "amount": 1}))["command"])
    gm.do(check(gm, {"kind": "condition", "name": "Amaigri", "restless": True})["command"])
    own, options = {"altitude", "amaigri"}, gm.ask("options")
    assert own <= {effect["id"] for effect in options["effects"]}
    assert own <= {one["id"] for f in options["fields"] if f["id"] == "spared" for one in f["choices"]}
    assert own <= {page["id"] for page in gm.ask("rules")}
    assert own <= {word.lower() for word in gm.ask("complete", line="applique A a")["words"]}
    [journey] = (form for form in options["forms"] if form["id"] == "journey")
    assert "altitude" in {one["id"] for field in journey["fields"] for one in field["options"]}
    gm.do("apply A altitude", "apply A amaigri")
    phone = str(gm.seat("A").ask("seat"))
    assert "Altitude" in phone
    assert "Amaigri" in phone


@pytest.mark.parametrize(
    ("entry", "id", "change"),
    [
        (hazard({"do": "damage", "amount": 1}), "altitude", {"virulence": -10}),
        ({"kind": "field", "name": "Or", "holds": "number"}, "Or", {"secret": True}),
        ({"kind": "supply", "name": "Citrons"}, "Citrons", {"lack": "faim"}),
    ],
)
def test_a_new_name_alone_is_only_a_renaming(gm, entry, id, change):
    gm.start("brigandyne", "Table", [])
    gm.do(check(gm, entry)["command"])
    renamed = entry | {"name": "Cimes"}
    assert check(gm, renamed, id)["command"]["verb"] == "rename"
    assert check(gm, renamed | change, id)["command"]["verb"] == "batch"
