"""Time does not pass unannounced over a hero whom a simple mend would save."""

import pytest
from calling import Table


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path)
    yield table
    table.close()


@pytest.mark.parametrize(
    ("lines", "skip", "mend"),
    [
        (["apply A enflamme"], "advance 1h", "remove"),
        (["set A pv=2", "apply A ensanglante", "combat start"], "combat end", "remove"),
        (
            ["dice 50", "buy A remede for=arsenic", "set A END=1", "apply A arsenic save=no"],
            "advance 30days",
            "use",
        ),
    ],
)
def test_the_screen_is_warned_and_nothing_is_played(table, lines, skip, mend):
    before = table.start("brigandyne", "Veillée", ["add A pv=9", *lines]).ask("screen")
    warning = table.ask("play", command=skip, careful=True)["warning"]
    assert table.ask("screen") == before
    [way] = warning["ways"]
    assert way["command"]["verb"] == mend
    table.do(way["command"])
    assert "warning" not in table.ask("play", command=skip, careful=True)


@pytest.mark.parametrize(
    "lines",
    [
        ["apply A ensanglante"],
        ["set A npc=yes", "apply A enflamme"],
        ["set A END=1", "apply A peste save=no"],
    ],
)
def test_no_warning_if_he_stays_up_is_no_hero_or_has_no_mend(table, lines):
    table.start("brigandyne", "Veillée", ["add A pv=9", *lines])
    assert "warning" not in table.ask("play", command="advance 30days", careful=True)
    assert table.state()["elapsed"] > 0
