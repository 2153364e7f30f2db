"""From the program's arguments to its exit status."""

import os
import sys
from collections.abc import Sequence
from itertools import takewhile

import typer

from chevet.cli import usage
from chevet.cli.app import app
from chevet.cli.language import system_language, take_language
from chevet.cli.terminal import REFUSED, Terminal, tolerate_any_encoding
from chevet.core.refusal import Refusal
from chevet.wording.words import Words

OUTPUT_LOST, INTERRUPTED = 1, 130


def main(arguments: Sequence[str] | None = None) -> int:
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
        terminal.words = Words(language)
    options = list(takewhile(lambda word: word != "--", arguments))
    if arguments[:1] == ["--version"]:
        usage.show_version(terminal)
        return 0
    if arguments[:1] in (["help"], ["aide"], ["--help"], ["-h"]):
        usage.show_help(terminal, next(iter(arguments[1:]), None))
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    name = usage.find_command(arguments[0])
    if "--help" in options or "-h" in options:
        usage.show_help(terminal, name)
        return 0
    try:
        return app([name, *arguments[1:]], "chevet", standalone_mode=False, obj=terminal) or 0
    except typer.TyperException as error:
        raise usage.misuse(name, error) from None
