"""From the program's arguments to its exit status."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from chevet.cli.language import system_language, take_language
from chevet.cli.output.terminal import REFUSED, Terminal, tolerate_any_encoding
from chevet.cli.subcommands.do import do_words
from chevet.core.refusal import Refusal
from chevet.wording.words import Words

OUTPUT_LOST, INTERRUPTED = 1, 130


def start(arguments: Sequence[str] | None) -> int:
    tolerate_any_encoding()
    terminal = Terminal(Words(system_language()))
    try:
        try:
            status = _dispatch(terminal, list(sys.argv[1:] if arguments is None else arguments))
        except Refusal as refusal:
            terminal.refuse(refusal)
            status = REFUSED
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, and would complain of the same fault.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            terminal.refuse(Refusal("system-fault", detail=error.strerror or error))
        return OUTPUT_LOST
    return status


def _dispatch(terminal: Terminal, arguments: list[str]) -> int:
    language, arguments = take_language(arguments)
    if language is not None:
        terminal.words, terminal.language_was_asked = Words(language), True
    match arguments:
        # Typer loads Pydantic to read options, which would add half to the time of the commonest call.
        case ["do", file, _, *_] if not any(word.startswith(("--", "-h")) for word in arguments):
            do_words(terminal, Path(file), arguments[2:], detail=False)
            return 0
    from chevet.cli.usage import run_command

    return run_command(terminal, arguments)
