"""Reading what an argument names: a file, or standard input for `-`."""

import codecs
import sys
from collections.abc import Iterator
from pathlib import Path

from chevet.cli.output.terminal import Terminal
from chevet.core import limits
from chevet.exchange.decoding import Reading, check_size, decode_text, find_encoding, read_file

STANDARD_INPUT = "-"


def read_source(argument: str, input_limit: int = limits.FILE_BYTES) -> tuple[str, bytes]:
    """Its name and its content. Standard input has no name, like pasted text."""
    if argument != STANDARD_INPUT:
        return argument, read_file(Path(argument))
    data = sys.stdin.buffer.read(input_limit + 1)
    check_size(data, "", input_limit)
    return "", data


def other_encodings(terminal: Terminal, readings: list[Reading]) -> str:
    options = (terminal.say("encoding.other", encoding=r.encoding, word=r.word) for r in readings[1:])
    return terminal.say("encoding.others", others=", ".join(options))


def warn_of_guess(terminal: Terminal, readings: list[Reading]) -> None:
    if readings:
        guess = terminal.words.say("exchange.guessed.encoding", word=readings[0].word)
        terminal.warn(f"{guess} {other_encodings(terminal, readings)}")


def piped_lines(encoding: str | None) -> Iterator[bytes | str]:
    """Each line as it comes, still encoded, so that a bad one does not end the others."""
    stream, most = sys.stdin.buffer, limits.FILE_BYTES + 1
    is_wide = encoding is not None and find_encoding(encoding).startswith(("utf-16", "utf-32"))
    line = stream.readline(most)
    if is_wide or line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # Its bytes cannot be cut at line ends.
        yield from decode_text(line + stream.read(most), "", encoding).split("\n")
        return
    while line:
        yield line
        line = stream.readline(most)
