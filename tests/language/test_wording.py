"""Everything that the code says exists in both languages, with the same placeholders."""

import ast
import re
import string
import tomllib
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import chevet
from chevet.core.model.events import Happening
from chevet.games import MODULES, load_game
from chevet.wording.words import Words

SOURCE = Path(chevet.__file__).parent
TEXTS = sorted([*SOURCE.glob("wording/**/*.toml"), *SOURCE.glob("games/*/wording/*.toml")])
ENGINE = ("core", "effects", "journeys", "language", "odds", "storage")


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def pairs(value, key=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            if name != "aliases":
                yield from pairs(inner, f"{key}/{name}")
    elif isinstance(value, list) and isinstance(value[0], list):
        for inner in value:
            yield from pairs(inner, key)
    elif isinstance(value, list):
        yield key, value


def placeholders(template):
    return {field for _, field, _, _ in string.Formatter().parse(template) if field is not None}


def calls(folders, *names):
    """The calls to these functions whose first argument is written out: its choices, and the keywords."""
    for path in (path for folder in folders for path in (SOURCE / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if (
                isinstance(node, ast.Call)
                and node.args
                and ast.unparse(node.func).rpartition(".")[2] in names
            ):
                first = node.args[0]
                choices = (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,)
                for choice in choices:
                    if isinstance(choice, ast.Constant):
                        yield choice.value, {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.relative_to(SOURCE).as_posix())
def test_both_languages_have_the_same_placeholders(path):
    for key, texts in pairs(read(path)):
        assert len(texts) == 2 or (key.startswith("/names/") and len(texts) > 2), key
        assert placeholders(texts[0]) == placeholders(texts[1]), key
        assert texts[0].count("[[") == texts[1].count("[[") == texts[0].count("]]"), key
        assert not re.search(r"[a-zà-ÿ]'[a-zà-ÿ]", texts[0]), f"{key}: French is written with ’"


@pytest.mark.parametrize("id", MODULES)
def test_no_refusal_hides_another_of_the_same_code(id):
    tables = [*map(read, SOURCE.glob("wording/refusals/*.toml")), load_game(id).wording["refusals"]]
    codes = Counter(code for table in tables for code in table)
    assert [code for code, count in codes.items() if count > 1] == []


@pytest.mark.parametrize("id", MODULES)
def test_every_refusal_has_a_text_that_its_parameters_fill(id):
    game = load_game(id)
    texts = {
        code: pair for path in SOURCE.glob("wording/refusals/*.toml") for code, pair in read(path).items()
    }
    texts |= game.wording["refusals"]
    raised = list(calls((*ENGINE, "views", game.folder), "Refusal"))
    assert len(raised) > 80
    for code, given in raised:
        # Only a game whose actions have a cost can refuse one for it.
        if code != "cannot-pay" or game.pays_with:
            needed = placeholders(re.sub(r"\{\w+:[^}]*%s[^}]*\}", "", texts[code][0]))
            assert None in given or needed <= given, code


@pytest.mark.parametrize("id", MODULES)
def test_each_kind_of_event_has_sentences_that_use_only_its_fields(id):
    game = load_game(id)
    packages = (
        "chevet.core.model",
        "chevet.effects.model",
        "chevet.journeys",
        f"chevet.games.{game.folder.name}.rules",
    )
    classes = [kind for package in packages for kind in vars(import_module(f"{package}.happened")).values()]
    kinds = {k.__struct_config__.tag: k for k in classes if isinstance(k, type) and issubclass(k, Happening)}
    sentences = read(SOURCE / "wording/events.toml") | game.wording["events"]
    # A kind with no sentence is only there to share its fields.
    assert [name for name in kinds.keys() - sentences.keys() if not kinds[name].__subclasses__()] == []
    assert sentences.keys() - kinds.keys() == {name for name in sentences if "retired" in sentences[name]}
    for name, entry in ((name, sentences[name]) for name in kinds.keys() & sentences.keys()):
        used = {field for _, pair in pairs(entry) for field in placeholders(pair[0])}
        assert used <= {"who", *kinds[name].__struct_fields__}, name


@pytest.mark.parametrize("id", MODULES)
def test_every_phrase_and_label_exists(id):
    game = load_game(id)
    words, names = Words("fr", game), read(SOURCE / "wording/names.toml") | game.wording["names"]
    rules = [
        path for folder in (SOURCE / "core", SOURCE / "effects", game.folder) for path in folder.rglob("*.py")
    ]
    code = "".join(path.read_text(encoding="utf-8") for path in rules)
    phrases = set(re.findall(r'"((?:modifier|note|offer|what-if)\.[a-z-]+)"', code))
    phrases -= set() if game.pays_with else {"offer.paid"}
    assert [key for key in phrases if not words.phrase(key)] == []
    labels = set(re.findall(r'"((?:term|cause|price|a)\.[a-z-]+)"', code))
    labels |= {*game.damage_types, *game.degrees}
    for rule in game.house_rules:
        labels |= {
            f"rule.{rule.id}",
            *(f"rule.{rule.id}.{value}" for value in rule.values if not value.isdigit()),
        }
    assert labels - names.keys() == set()
