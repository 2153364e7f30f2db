"""docs/commands.md and docs/rules.md say what the parser and the games do."""

import re
from pathlib import Path

import pytest

from chevet.core.engine import ANSWER_WORDS
from chevet.core.model.state import Table
from chevet.core.notation.text import pick
from chevet.core.play.combat import ACTIONS
from chevet.games import load_game
from chevet.language.arguments import required_fields
from chevet.language.parser import spoken_verbs

DOCS = Path(__file__).parents[2] / "docs"
TITLES = {"brigandyne": "Brigandyne", "guerre-astrale": "Guerre Astrale"}
every_game = pytest.mark.parametrize("id", TITLES)


def table(page, section, heading):
    """The cells of each row of the table whose first column has this heading."""
    text = (DOCS / page).read_text(encoding="utf-8").split(f"\n## {section}\n")[1].split("\n## ")[0]
    rows = text.split(f"\n| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def code(cell):
    return re.findall(r"`([^`]+)`", cell)


@every_game
def test_each_verb_is_listed_with_its_french_and_its_options(id):
    rows = table("commands.md", "Both games", "Form") + table("commands.md", TITLES[id], "Form")
    listed = {
        code(form)[0].split()[0]: (
            code(french)[0],
            re.findall(r" (\[?[a-z-]+)", code(form)[0].replace("field=", "").replace(" food=N water=N", "")),
        )
        for form, french, _ in rows
    }
    actual = {}
    for verb in spoken_verbs(load_game(id)):
        options = [
            "[" * (p.field not in required_fields(verb)) + p.spellings[0] for p in verb.params if p.spellings
        ]
        actual[verb.name] = (verb.french, ["value"] * (verb.name in ("add", "set", "model")) + options)
    assert listed == actual


def test_each_french_key_is_listed():
    rows = table("commands.md", "Keys and flags", "English")
    listed = {(code(row[at])[0], code(row[at + 1])[0]) for row in rows for at in (0, 2) if row[at]}
    spellings = {p.spellings[:2] for id in TITLES for verb in load_game(id).verbs for p in verb.params}
    assert listed == {pair for pair in spellings if len(set(pair)) == 2}


def test_the_words_of_combat_and_answer():
    assert {code(en)[0]: code(fr)[0] for en, fr, _ in table("commands.md", "Both games", "ACTION")} == ACTIONS
    answers = {code(en)[0]: code(fr)[0] for en, fr, _ in table("commands.md", "Both games", "VALUE")}
    assert answers == {word: (*french, word)[0] for word, french in ANSWER_WORDS.items()}


@every_game
def test_each_id_is_listed(id):
    game = load_game(id)
    listed = {word for _, cell in table("commands.md", TITLES[id], "Ids") for word in code(cell)}
    sources = {param.choices for verb in game.verbs for param in verb.params} - {"spared", "stock", "need"}
    sources -= {"field-kind", "shown"}  # these are listed with the fields
    assert listed == {word for source in sources for word in game.choices(source, Table())} | {*game.degrees}


@every_game
def test_each_field_is_listed_with_a_french_spelling_that_works(id):
    game = load_game(id)
    rows = [
        row for row in table("commands.md", "Fields", "Game") if row[0] in ("both", TITLES[id]) and row[2]
    ]
    assert {code(row[1])[0] for row in rows} == game.rules(Table()).fields.keys() - {
        *game.choices("to-act", Table())
    }
    for _, name, french, value, _ in rows:
        field = pick(code(french)[0], game.rules(Table()).spellings, "field")
        assert field.id == code(name)[0]
        assert field.kind != "choice" or {*field.choices} <= {*code(value)}


@every_game
def test_each_house_rule_is_listed_with_its_values(id):
    rows = [row for row in table("rules.md", "House rules", "Game") if row[0] in ("both", TITLES[id])]
    listed = [
        (code(name)[0], code(values), code(french) + code(values) * french.endswith("the same"))
        for _, name, values, french, _ in rows
    ]
    rules = load_game(id).house_rules
    assert listed == [(rule.id, [*rule.values], [rule.french, *rule.values.values()]) for rule in rules]


@every_game
def test_the_map_of_a_chapter_names_only_its_games_words_and_all_of_its_verbs(id):
    game = load_game(id)
    named = {words.split()[0] for _, cell in table("rules.md", TITLES[id], "Section") for words in code(cell)}
    keys = {p.spellings[0] for verb in game.verbs for p in verb.params if p.spellings}
    known = {
        *keys,
        *game.choices("hazard", Table()),
        *(verb.name for verb in game.verbs),
        *(field.id for field in game.fields),
    }
    assert {word.partition("=")[0] for word in named} <= known
    assert {v.name for v in game.verbs if v.command.__module__.startswith("chevet.games")} <= named
