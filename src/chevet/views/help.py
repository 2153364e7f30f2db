"""Help on the command language. Its sentences are in wording/help.toml and in each game's help.toml."""

from msgspec import Struct

from chevet.core.model.state import Table
from chevet.core.model.syntax import Verb
from chevet.core.model.who import PARTY
from chevet.effects.verbs import stocks
from chevet.language.parser import find_verb, spoken_verbs
from chevet.wording.words import Words, load


class VerbHelp(Struct, frozen=True):
    """`other` is the verb in the other language; `choices` has the words that each argument may be.

    `remarks` explain the kinds of argument that several verbs share.
    """

    name: str
    other: str
    about: str
    examples: list[str]
    options: list[str]
    choices: list[list[str]]
    remarks: list[str]


def verbs_help(words: Words) -> list[VerbHelp]:
    assert words.game
    return [_help(words, verb, []) for verb in spoken_verbs(words.game)]


def verb_help(words: Words, table: Table, word: str) -> VerbHelp:
    game = words.game
    assert game
    verb = find_verb(game, word)
    choices = [game.choices(param.choices, table) for param in verb.params if not param.spellings]
    spelt = {PARTY: "groupe", **stocks.SPELLINGS} if words.language == "fr" else {}
    return _help(words, verb, [[spelt.get(id, id) for id in ids] for ids in choices if ids])


def _help(words: Words, verb: Verb, choices: list[list[str]]) -> VerbHelp:
    assert words.game
    french = words.language == "fr"
    texts = load("help") | words.game.texts("help")
    about, *examples = words.choose(texts.get(verb.name, ["", ""])).split("\n")
    options = [
        param.spellings[french and len(param.spellings) > 1] + ("" if param.kind == "flag" else "=")
        for param in verb.params
        if param.spellings
    ]
    name, other = (verb.french, verb.name) if french else (verb.name, verb.french)
    kinds = dict.fromkeys(f"argument.{param.kind}" for param in verb.params)
    remarks = [words.choose(texts[kind]) for kind in kinds if kind in texts]
    return VerbHelp(name, other, about, examples, options, choices, remarks)
