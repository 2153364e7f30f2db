"""Help on the command language. Its sentences and examples are in wording/phrases/cli-verbs.toml."""

from typing import Any

from chevet.cli.output.terminal import Terminal
from chevet.core.model.state import Table
from chevet.core.model.syntax import Verb
from chevet.core.play.game import Game
from chevet.language.parser import find_verb, spoken_verbs
from chevet.wording.words import Words


def help_of(words: Words, game: Game[Any], verb: Verb) -> list[str]:
    """What the verb does, then its examples."""
    own = f"cli-verbs.{game.id}.{verb.name}"
    return words.say(own if words.phrase(own) else f"cli-verbs.{verb.name}").splitlines()


def show_verbs(terminal: Terminal, game: Game[Any], table: Table, word: str) -> None:
    words, french = terminal.words, terminal.words.language == "fr"
    if not word.strip():
        terminal.columns(
            [
                ((verb.french if french else verb.name, "cyan"), help_of(words, game, verb)[0])
                for verb in spoken_verbs(game)
            ]
        )
        terminal.line((terminal.say("help.more"), "dim"))
        return
    verb = find_verb(game, word)
    name, other = (verb.french, verb.name) if french else (verb.name, verb.french)
    about, *examples = help_of(words, game, verb)
    terminal.line((name, "bold"), "" if name == other else f" ({terminal.say('help.other', word=other)})")
    terminal.line(about, margin="  ")
    for example in examples:
        terminal.line((example, "cyan"), margin="    ")
    options = [
        param.spellings[french and len(param.spellings) > 1] + ("" if param.kind == "flag" else "=")
        for param in verb.params
        if param.spellings
    ]
    if options:
        terminal.line(terminal.say("help.options", words=options), margin="  ")
    for param in verb.params:
        if not param.spellings and (choices := game.choices(param.choices, table)):
            terminal.line(terminal.say("help.choices", words=choices), margin="  ")
