"""Help on the command language."""

from chevet.cli.output.terminal import Terminal
from chevet.core.model.state import Table
from chevet.views.help import verb_help, verbs_help


def show_verbs(terminal: Terminal, table: Table, word: str) -> None:
    if not word.strip():
        terminal.columns([((verb.name, "cyan"), verb.about) for verb in verbs_help(terminal.words)])
        terminal.line((terminal.say("help.more"), "dim"))
        return
    verb = verb_help(terminal.words, table, word)
    other = "" if verb.name == verb.other else f" ({terminal.say('help.other', word=verb.other)})"
    terminal.line((verb.name, "bold"), other)
    terminal.line(verb.about, margin="  ")
    for example in verb.examples:
        terminal.line((example, "cyan"), margin="    ")
    if verb.options:
        terminal.line(terminal.say("help.options", words=verb.options), margin="  ")
    for choices in verb.choices:
        terminal.line(terminal.say("help.choices", words=choices), margin="  ")
    for remark in verb.remarks:
        terminal.line((remark, "dim"), margin="  ")
