"""The GM's own fields in spreadsheets, Foundry actors, packs and whole campaigns."""

import datetime
import json

import pytest

from chevet.exchange import archive
from chevet.exchange.exporting import export
from chevet.open_campaign import OpenCampaign
from chevet.views.state import public_state
from chevet.views.viewer import GM
from exchange.tools import ASTRALE, BRIGANDYNE, desk_of, notes, plan, refusal_of, sample, sheets, xlsx

TROUPE = "Nom;PV;Carrière;Or;Destin\nAubin;14;Batelier;12;2/3\nBerthe;11;Barbière;0;3/3\n"
PACK = """
[[Champ]]
nom = "Corruption"
sorte = "jauge"
défaut = "0/10"
secret = true
paliers = [{ from = 3, conditions = ["Marqué"] }, { from = 8, bonuses = [{ to = "volonté", amount = -10 }] }]

[marque]
kind = "condition"
name = "Marqué"
triggers = [{ every = "1h", steps = [{ do = "adjust", stat = "corruption", amount = "Corruption / 3" }] }]

[[model]]
name = "Cultiste"
pv = 9
corruption = 4
commands = ["effet @ Ferveur Corruption+1/1jour", "note chante faux sur=@"]

[[scene]]
name = "Rite"
commands = ["ajoute Cultiste", "fixe Cultiste-* Corruption+=2"]
"""


def bring(campaign, *contents, **options):
    campaign.do(plan(campaign, *contents, **options).command)
    return public_state(campaign.game, campaign.world(), GM)["characters"]


def offers(content):
    return {one.name: (one.kind, one.default) for one in plan(desk_of(BRIGANDYNE), content).offers}


def exported(campaign, format, language="fr"):
    return export(campaign, format, campaign.words(language))


def test_unknown_columns_become_fields_in_one_step():
    campaign = desk_of(BRIGANDYNE)
    aubin = bring(campaign, TROUPE, fields=True)["Aubin"]
    assert aubin["fields"] == {"Carrière": "Batelier", "Or": 12, "Destin": 2}
    assert aubin["maxima"] == {"Destin": 3}
    campaign.do("undo")
    assert campaign.world().table.fields == ()


def test_only_the_chosen_columns_are_taken_and_the_others_are_reported():
    campaign = desk_of(BRIGANDYNE)
    report = plan(campaign, TROUPE, fields=["Or"]).report
    assert [note.text for note in report if note.kind == "ignored"] == [
        "Columns unknown in this game: Carrière, Destin."
    ]
    assert bring(campaign, TROUPE)["Aubin"]["fields"] == {}


@pytest.mark.parametrize(
    ("columns", "first", "second", "wanted"),
    [
        ("X1", "1 200", "-3", ("number", None)),
        ("X1", "45%", "", ("number", None)),
        ("X1", "12", "12 po", ("text", None)),
        ("X1", "1,5", "2", ("text", None)),
        ("X1", "", "", ("text", None)),
        ("X1", "3", "2/3", ("gauge", "3/3")),
        ("X1", "0/10", "2/10", ("gauge", "0/10")),
        ("X1 max;X1", "4;3", "4;4", ("gauge", "4/4")),
        ("X1 restants;X1", "3;4", "4;4", ("gauge", "4/4")),
    ],
)
def test_the_kind_is_guessed_from_the_cells(columns, first, second, wanted):
    text = f"Nom;PV;{columns.replace('X1', 'Foi')}\nA;9;{first}\nB;9;{second}\n"
    assert offers(text) == {"Foi": wanted}
    assert list(bring(desk_of(BRIGANDYNE), text, fields=True)["A"]["fields"]) == ["Foi"]


def test_a_heading_that_cannot_name_a_field_is_only_reported():
    text = "Nom;PV;=cmd;Type;2e\nA;9;1;2;3\n"
    assert (offers(text), "=cmd, Type, 2e" in notes(text, "ignored")) == ({}, True)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (xlsx(["Nom", "PV", "Destin"], ["A", 9, datetime.date(2024, 3, 2)], ["B", 9, "0/3"]), "cell-date"),
        (f"Nom;PV;Histoire\nA;9;{'x' * 201}\n", "bad-field-text"),
        ("Nom;PV;Or;OR\nA;9;1;2\n", "column-twice"),
        (f"Nom;PV;{';'.join(f'F{n}' for n in range(61))}\nA;9{';1' * 61}\n", "too-many-fields"),
        ('[[field]]\nname = "Or"', "missing-key"),
        ('[[field]]\nname = "Or"\nkind = "number"\ndefault = [1]', "wrong-type"),
        ('[[field]]\nname = "Or"\nkind = "number"\nmax = 3', "unknown-key"),
        ('[[field]]\nname = "END"\nkind = "number"', "field-name-taken"),
        ('[[field]]\nname = "Or"\nkind = "number"\n' * 2, "name-twice"),
        ('[[field]]\nname = "Or"\nkind = "text"\nlevels = [{ from = 1 }]', "text-has-no-levels"),
        ('[[model]]\nname = "M"\npv = 3\ncommands = ["degats @ 1"]', "not-a-trait"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_refused(content, code):
    assert refusal_of(content, fields=True)[0] == code


def test_a_table_of_own_fields_alone_updates_the_sheets():
    campaign = desk_of(ASTRALE, "field Or number", "field Arme text", "add A pv=5/9")
    after = bring(campaign, "Nom\tOR\tarme\nA\t7\t+2 à tout\n", on_clash="replace")["A"]
    assert (after["pv"], after["fields"]) == (5, {"Or": 7, "Arme": "+2 à tout"})


@pytest.mark.parametrize("text", ["=1+1", "@x", "-", "none", "11/14", "007", "a;b", "'x", "#REF!", "+2", ""])
def test_a_text_stays_text_in_a_spreadsheet_and_in_a_pack(text):
    lines = ("field Arme text", "field Destin gauge default=3", f'add A Arme="{text}" Destin=1/4')
    campaign = desk_of(BRIGANDYNE, *lines, f'model M pv=3 Arme="{text}"', f'prepare S set A Arme="{text}"')
    table, other = exported(campaign, "csv"), desk_of(BRIGANDYNE)
    assert not any(cell[:1] in tuple("=+-@") for cell in table.decode().replace('"', "").split(";"))
    bring(other, exported(campaign, "pack"), table)
    assert sheets(other) == sheets(campaign)
    assert exported(other, "pack", "en") == exported(campaign, "pack", "en")


def test_an_exported_party_brings_its_fields_to_another_campaign():
    campaign, other = desk_of(BRIGANDYNE), desk_of(BRIGANDYNE)
    bring(campaign, TROUPE, fields=True)
    bring(other, exported(campaign, "csv"), fields=True)
    assert sheets(other) == sheets(campaign)


@pytest.mark.parametrize(
    ("system", "fields"),
    [
        ({}, {"Destin": 2}),
        ({"destin": {"value": 1, "max": 3}, "wealth": {"gelt": "40"}}, {"Destin": 1, "Gelt": 40}),
        ({"destin": None, "destiny": 2, "money": {"gold": 0, "silver": 5}}, {"Destin": 2, "Argent": 5}),
        ({"destin": {"value": 0, "max": 0}, "money": "rien"}, {}),
    ],
)
def test_an_actor_offers_his_destin_and_his_money(system, fields):
    actor = json.loads(sample("actor.json"))
    actor["system"] |= system
    [hero] = bring(desk_of(BRIGANDYNE), json.dumps(actor), fields=True).values()
    assert hero["fields"] == fields
    assert ("Destin" in notes(json.dumps(actor), "ignored")) == bool(fields)


def test_a_pack_s_fields_entries_models_and_scenes_name_one_another():
    campaign = desk_of(BRIGANDYNE)
    bring(campaign, PACK)
    for line in ("play Rite", "advance 1h"):
        campaign.do(line)
    seen = public_state(campaign.game, campaign.world(), GM)["characters"]["Cultiste-1"]
    assert (seen["fields"], seen["conditions"]) == ({"Corruption": 8}, ["marque"])
    assert (seen["effects"], seen["notes"]) == (["Ferveur"], ["chante faux"])
    assert plan(campaign, PACK).command is None
    assert plan(campaign, exported(campaign, "pack")).command is None
    other = desk_of(BRIGANDYNE)
    bring(other, exported(campaign, "pack"))
    assert other.world().table.fields == campaign.world().table.fields


def test_a_field_that_clashes_comes_in_under_a_name_that_its_pack_follows():
    campaign = desk_of(BRIGANDYNE, "field Corruption text")
    assert refusal_of(PACK, campaign=campaign, on_clash="replace")[0] == "field-kind-fixed"
    bring(campaign, PACK, on_clash="rename")
    for line in ("play Rite", "advance 1h"):
        campaign.do(line)
    assert sheets(campaign)["Cultiste-1"]["Corruption 2"] == "8/10"


def test_replacing_a_model_replaces_its_effects_and_notes():
    campaign = desk_of(
        BRIGANDYNE, "model Cultiste pv=3", "effect Cultiste Cuir armour+1", "note x about=Cultiste"
    )
    bring(campaign, PACK, on_clash="replace")
    assert [one.get("name") or one["text"] for one in campaign.world().table.traits["Cultiste"]] == [
        "Ferveur",
        "chante faux",
    ]


def test_a_whole_campaign_travels_with_its_fields_and_their_history(tmp_path):
    campaign = desk_of(BRIGANDYNE)
    bring(campaign, PACK, TROUPE, fields=True)
    for line in (
        "play Rite",
        "display cards=Or",
        "rename Corruption Tache",
        "forget Or",
        "advance 2h",
        "undo",
    ):
        campaign.do(line)
    archive.import_campaign(exported(campaign, "json"), "c.json", tmp_path / "c.chevet")
    copy = OpenCampaign.open(tmp_path / "c.chevet")
    assert copy.world() == campaign.world()
    copy.close()
