"""The notes that tell the GM how his files were understood."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.seam.game import Game
from chevet.games.importing import Kind, Remark, listed
from chevet.wording.words import Words


class Note(Struct, frozen=True):
    """`who` is what was imported; it is empty for a note about a whole file."""

    who: str
    kind: Kind
    text: str


class Report:
    def __init__(self, game: Game, words: Words) -> None:
        self.game, self.words = game, words
        self._notes: list[Note] = []
        self._maybe_pv: dict[str, None] = {}

    def note(self, who: str, kind: Kind, phrase: str, **params: object) -> None:
        self._notes.append(self._write(who, Remark(kind, phrase, params)))

    def pass_on(self, remarks: Iterable[Remark], who: str = "", *, file: str = "") -> None:
        for remark in remarks:
            note = self._write(who or remark.about, remark)
            if file and not note.who:
                note = replace(note, text=self.words.say("exchange.in-file", file=file, text=note.text))
            self._notes.append(note)

    def suspect_pv(self, headings: Iterable[str]) -> None:
        """PV were derived, though they may stand under one of these."""
        self._maybe_pv |= dict.fromkeys(map(self.words.quote, headings))

    def notes(self) -> list[Note]:
        """Those on whole files, then the others by subject."""
        warning = Remark("guessed", "no-pv", {"items": listed(list(self._maybe_pv))})
        subjects = {"": [self._write("", warning)] if self._maybe_pv else []}
        for note in self._notes:
            subjects.setdefault(note.who, []).append(note)
        return [note for notes in subjects.values() for note in notes]

    def _write(self, who: str, remark: Remark) -> Note:
        key, words = f"{remark.kind}.{remark.phrase}", self.words
        pair = self.game.texts("importer").get(key) or words.phrase(f"exchange.{key}")
        assert pair, key
        return Note(who, remark.kind, words.fill(words.choose(pair), remark.params))
