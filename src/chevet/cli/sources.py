"""Reading what an argument names: a file, or standard input for `-`."""

import sys
from pathlib import Path

from chevet.core import limits
from chevet.exchange.decoding import check_size, read_file

STANDARD_INPUT = "-"


def read_source(argument: str, input_limit: int = limits.FILE_BYTES) -> tuple[str, bytes]:
    """Its name and its content. Standard input has no name, like pasted text."""
    if argument != STANDARD_INPUT:
        return argument, read_file(Path(argument))
    data = sys.stdin.buffer.read(input_limit + 1)
    check_size(data, "", input_limit)
    return "", data
