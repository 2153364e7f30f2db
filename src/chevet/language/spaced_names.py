"""Names of several words, typed with no quotes."""

import re
from collections.abc import Iterable

from chevet.core.notation.text import fold
from chevet.language.tokens import QUOTED

_ATOM = re.compile(rf'{QUOTED}|(?<!\S)#.*|(?P<word>[^\s,/;="“”«»-][^\s,/;="“”«»]*)')


class SpacedNames:
    """Those of a campaign. `met` are those put in quotes where the line may have another reading."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._known = {fold(name): name for name in names if " " in name}
        self._longest = max((name.count(" ") + 1 for name in self._known), default=0)
        self.met: list[str] = []

    def quoted(self, text: str, *, only_after_a_key: bool = False) -> str:
        words = [atom for atom in _ATOM.finditer(text) if atom["word"]] if self._known else []
        pieces, done = [], 0
        for place, first in enumerate(words):
            start = first.start()
            if start < done or (only_after_a_key and not re.search(r"\w=\S*$", text[:start])):
                continue
            for last in reversed(words[place + 1 : place + self._longest]):
                written = text[start : last.end()]
                if '"' not in written and (name := self._known.get(fold(written))):
                    # In a sentence, the rest of the name would always read as text, and never be meant so.
                    self.met += [] if only_after_a_key else [name]
                    pieces += [text[done:start], f'"{written}"']
                    done = last.end()
                    break
        return "".join(pieces) + text[done:]
