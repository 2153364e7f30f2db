"""The names that a GM gives: to characters, teams, models, scenes and effects."""

import re
import unicodedata
from itertools import pairwise

from chevet.core import limits
from chevet.core.model.commands import Who
from chevet.core.model.who import GONE, HIM, SIDES, match_name, split_names
from chevet.core.notation.text import QUOTES, fold, is_printable
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal

_RESERVED = {word for words in SIDES for word in words}


def clean_name(written: str) -> str:
    # Quotes and commas would cut the name in two when it is typed in a line.
    name = " ".join(unicodedata.normalize("NFC", written).translate(dict.fromkeys(map(ord, QUOTES))).split())
    if "," in name:
        raise Refusal("name-with-comma", word=written)
    if not fold(name) or not is_printable(name) or len(name) > limits.NAME_LENGTH:
        raise Refusal("bad-name", word=written, limit=limits.NAME_LENGTH)
    return name


def clean_names(who: Who) -> list[str]:
    """Those of new characters. In « Jean, dit le Borgne », what follows the comma is no second one."""
    names = [clean_name(name) for name in split_names(who)]
    for first, second in pairwise(names):
        if first[0].isupper() and second[0].islower() and re.search("[ '’]", second):
            raise Refusal("name-with-comma", word=f"{first}, {second}")
    return names


def check_free(run: Run, name: str, *, but: str = "") -> None:
    """Where a line names a character it may name a team or a model, but never a team for a model."""
    if fold(name) in _RESERVED or name == HIM or name.startswith(GONE):
        raise Refusal("reserved-name", word=name)
    if but != "character" and (taken := match_name(name, run.characters)):
        raise Refusal("name-taken", who=taken)
    if but not in ("team", "model") and (taken := match_name(name, run.table.teams)):
        raise Refusal("name-of-a-team", word=taken)
    if but not in ("team", "model") and (taken := match_name(name, run.table.models)):
        raise Refusal("name-of-a-model", word=taken)
