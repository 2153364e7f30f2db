"""Reading what an argument names: a file, or standard input for `-`."""

import sys
from pathlib import Path

from chevet.core import limits
from chevet.core.refusal import Refusal
from chevet.exchange.decoding import read_file

STANDARD_INPUT = "-"


def read_source(name: str) -> bytes:
    if name != STANDARD_INPUT:
        return read_file(Path(name))
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Refusal("input-too-large", megabytes=limits.FILE_BYTES // 10**6)
    return data
