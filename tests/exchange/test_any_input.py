"""Whatever a reader is given, it yields a command that plays, or a refusal that can be explained."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chevet.core.notation.text import is_printable
from chevet.core.refusal import Refusal

from .tools import (
    ASTRALE,
    BRIGANDYNE,
    desk_of,
    explain,
    ods,
    ods_cell,
    ods_row,
    places,
    plan,
    sample,
    unzipped,
    xlsx,
    zipped,
)

SCRAPS = st.text(max_size=4) | st.sampled_from(
    [
        *"\"'“”«()[]{}=;,:#%/\\\n\t\x1b-",
        "",
        "0",
        "-1",
        "1e+99",
        "nan",
        "9" * 30,
        "1d6",
        "true",
        'sep="\n',
        "Nom",
    ]
)
TEXTS = {
    "brigandyne.csv": BRIGANDYNE,
    "guerre-astrale.csv": ASTRALE,
    "pack.toml": BRIGANDYNE,
    "blocks.txt": ASTRALE,
}
WORKBOOKS = {
    "xlsx": xlsx(["Nom", "PV", "END"], ["A", 3, 0.45], formats={"C2": "0%"}),
    "ods": ods(
        ods_row(ods_cell("Nom"), ods_cell("END"))
        + ods_row(ods_cell("A"), ods_cell("", 'office:value-type="percentage" office:value="0.4"'))
    ),
}
SYSTEMS = [
    json.loads(sample("actor.json"))["system"],
    {"abilities": [{"name": "END", "base": 3}], "health": {"current": 1}, "armors": [{"protection": 1}]},
    {"characteristics": {"tec": {"value": 3}}, "pv": {"value": 1, "max": 2}, "protection": {"base": 1}},
    {"competences": {"force": 3}, "vitalite": 4, "protection": 1},
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | SCRAPS | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(SCRAPS, inner, max_size=2),
    max_leaves=3,
)
quick = settings(max_examples=100)


def check(content, game=BRIGANDYNE):
    campaign = desk_of(game)
    try:
        found = plan(campaign, content)
    except Refusal as refusal:
        assert is_printable(explain(refusal, campaign.game))
    else:
        campaign.do(found.command)
        assert len(campaign.world().characters) + len(campaign.world().table.homebrew) == len(found.names)
        assert all(is_printable(note.who + note.text) for note in found.report)


def damaged(draws, text, pieces=r"(\w+|\W)"):
    parts = re.split(pieces, text)
    for _ in range(draws.draw(st.integers(1, 3))):
        parts[draws.draw(st.sampled_from(range(1, len(parts), 2)))] = draws.draw(SCRAPS)
    return "".join(parts)


@quick
@given(st.sampled_from([b"", b"PK\x03\x04", b"{", b"[a]\n", b"sep=", b"Nom;PV\n", b"force("]), st.binary())
def test_any_bytes(opening, data):
    check(opening + data, ASTRALE)


@pytest.mark.parametrize("name", TEXTS)
@quick
@given(st.data())
def test_any_damage_to_a_text(name, draws):
    check(damaged(draws, sample(name)), TEXTS[name])


@quick
@given(st.sampled_from(SYSTEMS), st.data(), JSON)
def test_any_value_in_an_actor(system, draws, value):
    actor = parent = json.loads(json.dumps(json.loads(sample("actor.json")) | {"system": system}))
    *path, last = draws.draw(st.sampled_from(list(places(actor))))
    for key in path:
        parent = parent[key]
    parent[last] = value
    check(json.dumps(actor))


@pytest.mark.parametrize("kind", WORKBOOKS)
@quick
@given(st.data())
def test_any_damage_inside_a_workbook(kind, draws):
    parts = unzipped(WORKBOOKS[kind])
    name = draws.draw(
        st.sampled_from([name for name in parts if re.search("sheet|book|style|content", name)])
    )
    values = r'((?<==")[^"]*(?=")|(?<=>)[^<>]+(?=<))'
    check(zipped(parts | {name: damaged(draws, parts[name].decode(), values)}))


@quick
@given(st.integers(0, len(WORKBOOKS["ods"]) - 1), st.binary(min_size=1, max_size=4))
def test_any_damage_to_the_zip(place, noise):
    data = WORKBOOKS["ods"]
    check(data[:place] + noise + data[place + len(noise) :])
