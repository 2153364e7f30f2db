"""Reading what an argument names: a file, or standard input for `-`."""

import codecs
import sys
from collections.abc import Iterator
from pathlib import Path

from chevet.core import limits
from chevet.exchange.decoding import check_size, decode_text, read_file

STANDARD_INPUT = "-"


def read_source(argument: str, input_limit: int = limits.FILE_BYTES) -> tuple[str, bytes]:
    """Its name and its content. Standard input has no name, like pasted text."""
    if argument != STANDARD_INPUT:
        return argument, read_file(Path(argument))
    data = sys.stdin.buffer.read(input_limit + 1)
    check_size(data, "", input_limit)
    return "", data


def piped_lines() -> Iterator[bytes | str]:
    """Each line as it comes, still encoded, so that a bad one does not end the others."""
    stream, most = sys.stdin.buffer, limits.FILE_BYTES + 1
    line = stream.readline(most)
    if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # its bytes cannot be cut at line ends
        yield from decode_text(line + stream.read(most), "").split("\n")
        return
    while line:
        yield line
        line = stream.readline(most)
