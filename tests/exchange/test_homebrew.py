import re
from pathlib import Path

import pytest

from chevet.core.model.state import Table
from chevet.effects.model.definition import Bonus, Definition, Edge, Phase, Row, Step, Trigger
from chevet.effects.model.reading import table_of
from chevet.exchange.packs.writing import write_pack
from chevet.games import load_game

from .tools import ASTRALE, BRIGANDYNE, desk_of, entries, notes, plan, refusal_of, sample, sheets

PACK = sample("pack.toml")
MANUAL = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text(encoding="utf-8")


def test_an_imported_disease_runs_on_the_clock():
    campaign = desk_of(BRIGANDYNE, "add A pv=20")
    campaign.do(plan(campaign, PACK).command)
    for line in ("dice 3 4 2", 'apply A "Fièvre des tourbières" save=no', "advance 2days"):
        campaign.do(line)
    assert sheets(campaign)["A"]["pv"] == "14/20"


@pytest.mark.parametrize("id", [BRIGANDYNE, ASTRALE])
def test_every_built_in_entry_travels_as_a_pack(id):
    game = load_game(id)
    definitions = game.built_in.values()
    report = plan(desk_of(id), write_pack(game, Table(homebrew=tuple(definitions)), "fr")).report
    assert [note.text for note in report] == ["Already in the campaign, exactly as it is."] * len(definitions)


@pytest.mark.parametrize("id", ["毒", "game"])
def test_a_pack_keeps_any_text(id):
    name = 'Œil "noir" \\ # “vif” − TRUE 毒'
    campaign = desk_of(
        BRIGANDYNE, {"verb": "brew", "entries": {id: {"kind": "poison", "name": name, "phases": [{}]}}}
    )
    text = write_pack(campaign.game, campaign.world().table, "fr")
    assert entries(text)[id]["name"] == name


@pytest.mark.parametrize(
    "text",
    [
        re.sub('"(.*?)"', r"“\1”", PACK),
        re.sub('"(.*?)"', "«\xa0\\1\xa0»", PACK),
        re.sub('"(.*?)"', r"‘\1’", PACK),
        PACK.replace("-10", "−10").replace("false", "False").replace("edge = -1", 'edge = "-1"'),
        PACK.replace("kind", "Kind").replace("disease", "Maladie").replace("affaibli", "Affaiblie"),
        PACK.replace('"PER"', '"perception"').replace('"damage"', '"DAMAGE"').replace("game", "Jeu"),
        PACK.replace("fievre-des-tourbieres", '"Fièvre des tourbières"'),
        f"```toml\n{PACK}```\n",
    ],
)
def test_toml_as_people_type_it(text):
    assert entries(text) == entries(PACK)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("virulence", "virulance", "Entry “fievre-des-tourbieres”, key “virulance”: unknown key here"),
        ('"1 jour"', '"0s"', "key “phases[1].triggers[1].every”: a period cannot be zero"),
        ('duration = "1d6 jours"', 'id = "a"\nthen = "a"\nduration = "0s"', "while no time passes"),
        ('"affaibli"', '"affabli"', "key “phases[1].conditions”"),
        ('"1d6 jours"', "1d6 jours", "Line 12: “duration = 1d6 jours” is not valid TOML"),
        ('"1d6 jours"', "2024-01-01", "key “phases[1].duration”"),
        ("remedy = false", "virulence = 3", "Line 9: “virulence = 3” repeats"),
        ("remedy = false", "Virulence = 3", "“Virulence” is given twice"),
        ("brigandyne", "guerre-astrale", "written for Guerre Astrale"),
        ("fievre-des-tourbieres", "affaibli", "already a condition"),
    ],
)
def test_a_mistake_names_the_file_and_its_place(old, new, says):
    _, message = refusal_of(PACK.replace(old, new), name="marais.toml")
    assert message.startswith("marais.toml: ")
    assert says in message


def test_a_block_gives_what_define_gives():
    block = "Immédiat: force(13), effet (Fatigue +4) Diffus: force(16), effet(-1d6 PV par heure, pâleur)"
    [defined] = desk_of(ASTRALE, f"define Venin {block}").world().table.homebrew
    for text in (
        f"Venin\n{block}",
        f"Venin : {block}",
        f"## **Venin**\nUn suc amer, qui tue vite.\n\n- {block}\nFin.".replace(" Diffus", "\n- Diffus"),
        "Venin\n" + block.replace("heure, ", "heure,\n").replace("force", "FORCE "),
    ):
        assert entries(text, ASTRALE) == {"venin": table_of(defined.value)}


def test_several_blocks_and_the_prose_between_them():
    text = "Mes poisons\n" + sample("blocks.txt") + "Gare aux épidémies."
    kinds = {id: table["kind"] for id, table in entries(text, ASTRALE).items()}
    assert kinds == {"seve-d-if-noir": "poison", "fievre-grise": "disease"}
    assert "1 (Mes poisons), 7 (Gare" in notes(text, "ignored", ASTRALE)


@pytest.mark.parametrize(("file", "name"), [("dard.txt", "dard"), ("", "Unnamed")])
def test_a_block_with_no_name_is_given_one(file, name):
    found = plan(desk_of(ASTRALE), "Immédiat: force(13), effet(Fatigue +4)", name=file)
    assert found.names == [name]
    assert found.report[0].kind == "guessed"


def test_a_misspelt_key_on_its_own_line_is_no_title():
    _, message = refusal_of("\nVenin\nDiffus: force(16), effet(-1 PV par heure)\ndurré(24h)", ASTRALE)
    assert "Line 2" in message
    assert "durré" in message


def test_blocks_are_for_guerre_astrale_only():
    assert refusal_of(sample("blocks.txt"))[0] == "block-of-other-game"


@pytest.mark.parametrize("text", re.findall(r"^```toml\n(.*?)^```", MANUAL, re.M | re.S))
def test_the_manuals_packs_take_hold(text):
    campaign = desk_of(ASTRALE if ASTRALE in text else BRIGANDYNE, "add A pv=500")
    found = plan(campaign, text)
    campaign.do(found.command)
    table = campaign.world().table
    assert table.homebrew or table.fields
    for entry in (entry.value for entry in table.homebrew):
        is_hazard = entry.kind == "hazard"
        told = campaign.do({"verb": "apply", "who": "A", "id": entry.id, "save": is_hazard}).events
        told += campaign.do("advance 10days").events
        assert ("hazard-started" if is_hazard else "onset") in [event.name for event in told]


def test_the_manuals_blocks_are_read():
    [text] = re.findall(r"^```text\n(.*?)^```", MANUAL, re.M | re.S)
    assert len(entries(text, ASTRALE)) == 2


def test_the_manual_has_every_key_and_step():
    kinds = (Definition, Phase, Trigger, Bonus, Edge, Row, *Step.__args__)
    words = {key for kind in kinds for key in kind.__struct_encode_fields__} - {"book"}
    words |= {step.__struct_config__.tag for step in Step.__args__}
    for id in (BRIGANDYNE, ASTRALE):
        game = load_game(id)
        words |= {
            word for source in ("condition", "damage", "adjustable") for word in game.choices(source, Table())
        }
    assert [word for word in words if f"`{word}`" not in MANUAL] == []
