"""Looking up a text and filling it in.

A placeholder's format says how its value reads: `{cause:name}`, `{seconds:duration}`, `{terms:sum}`,
`{count:plural(jour|jours)}`. Values are only ever inserted, so users' text is never taken for a template.
"""

import re
import string
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from chevet.core.model.state import Table
from chevet.core.notation import clock
from chevet.core.notation.text import Text, fold, is_printable
from chevet.core.play import kept
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.seam.rules import FIELD_SOURCES
from chevet.language.writer import describe_command

LANGUAGES = ("fr", "en")
FOLDER = Path(__file__).parent
_LONGEST_QUOTE = 80
_MOST_NAMED = 8
_UNITS = (
    (clock.YEAR, "years"),
    (clock.DAY, "days"),
    (clock.HOUR, "hours"),
    (clock.MINUTE, "minutes"),
    (1, "seconds"),
)


@cache
def load(name: str) -> dict[str, Any]:
    path = FOLDER / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


@cache
def _refusals() -> dict[str, Any]:
    return {
        code: pair
        for path in (FOLDER / "refusals").glob("*.toml")
        for code, pair in load(f"refusals/{path.stem}").items()
    }


@cache
def _pieces(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(string.Formatter().parse(template))


def check_language(language: str) -> str:
    if language not in LANGUAGES:
        raise Refusal("unknown-language", word=str(language))
    return language


class Words:
    """One language, one game's vocabulary, and the names that a campaign's `table` has now."""

    def __init__(
        self, language: str = "fr", game: Game | None = None, table: Callable[[], Table] = Table
    ) -> None:
        self.language, self.game, self.table = check_language(language), game, table
        self._side, self._own_phrases = LANGUAGES.index(language), self._own("phrases")

    def _own(self, section: str) -> Mapping[str, Any]:
        return self.game.wording.get(section, {}) if self.game else {}

    def choose(self, pair: Sequence[str]) -> str:
        return pair[self._side]

    def phrase(self, key: str) -> Sequence[str] | None:
        """`web.title` is `title` in phrases/web.toml, unless the game or phrases/common.toml has the key."""
        pair: Sequence[str] | None = self._own_phrases.get(key) or load("phrases/common").get(key)
        if pair is None:
            file, _, rest = key.partition(".")
            pair = load(f"phrases/{file}").get(rest)
        return pair

    def say(self, key: str, /, **params: Any) -> str:
        pair = self.phrase(key)
        if pair is None:
            raise KeyError(key)
        return self.fill(pair[self._side], params)

    def event(self, name: str) -> Mapping[str, Any]:
        entry: Mapping[str, Any] = self._own("events").get(name) or load("events")[name]
        return entry

    def name(self, label: Any) -> str:
        """The words for a `Label`. A key with no entry reads as its last part."""
        if isinstance(label, Text):
            return label.en if self._side else label.fr
        if isinstance(label, Mapping):
            return str(label[self.language])
        own, bare = self._own("names"), label.removeprefix("field.")
        pair = own.get(label) or load("names").get(label) or own.get(bare)
        if pair:
            return self.choose(pair)
        if bare != label:  # one of the GM's own fields, whose id is its name
            return str(bare)
        if self.game and (
            entry := self.game.built_in.get(label) or self.game.rules(self.table()).entries.get(label)
        ):
            return self.name(entry.value.label)
        return str(label.rpartition(".")[2] if re.match(r"[a-z-]+\.", label) else label)

    def choice(self, source: str, id: str) -> str:
        """The words for one of a parameter's choices."""
        if source == "field-kind":
            return self.name(f"{source}.{id}")
        is_field = source in FIELD_SOURCES or (source == "stat" and id in (f.id for f in self.table().fields))
        return self.name(f"field.{id}" if is_field else id)

    def explain(self, refusal: Refusal) -> str:
        pair = self._own("refusals").get(refusal.code) or _refusals()[refusal.code]
        return self.fill(self.choose(pair), refusal.params)

    def fill(self, template: str, params: Mapping[str, Any]) -> str:
        text = ""
        for literal, field, spec, _ in _pieces(template):
            text += literal
            if field is None:
                continue
            if spec and "%s" in spec:  # a label that may be absent, with the words around it
                text += spec.replace("%s", self.name(params[field])) if params.get(field) else ""
            else:
                text += self._format(params[field], spec or "", params)
        return text

    def _format(self, value: Any, spec: str, params: Mapping[str, Any]) -> str:
        kind, _, argument = spec.removesuffix(")").partition("(")
        match kind:
            case "":
                return self.number(value) if isinstance(value, int | float) else str(value)
            case "name":
                return self.name(value)
            case "lower":
                return self.name(value)[:1].lower() + self.name(value)[1:]
            case "without":  # a text whose first word would repeat the heading before it
                return re.sub(rf"(?i)^{argument}\w*[\s:]+(?=\w)", "", self.name(value))
            case "names":
                return ", ".join(map(self.name, value))
            case "list":
                return ", ".join(self._spelt(value, params))
            case "or":
                return self.say("or").join(self.quote(word) for word in self._spelt(value, params))
            case "quote":
                return self.quote(value)
            case "safe":
                return _printable(str(value))
            case "pair":
                return self.choose(value)
            case "of":
                return self.of(value)
            case "signed":
                return self.signed(value)
            case "percent":
                return self.percent(value)
            case "duration":
                return self.duration(value, turns=params.get("turns") is True)
            case "moment":
                return self.moment(value)
            case "plural":
                return str(argument.split("|")[abs(value) >= 2 if self.language == "fr" else abs(value) != 1])
            case "phrase":
                return self.say(f"{argument}.{value}", **params)
            case "refusal":
                return self.explain(
                    value if isinstance(value, Refusal) else Refusal(value["code"], **value["params"])
                )
            case "few":
                return self.few(value)
            case "for":
                return self.say("for", names=value) if value else ""
            case "phrases":
                return "".join(
                    f"{', ' if place else self.say('colon')}{self.say(key, **its)}"
                    for place, (key, its) in enumerate(value)
                )
            case "hours":  # time spent over several days, which is not so many days
                hours = self.say("unit.hours", count=round(value / clock.HOUR))
                return self.duration(value) if value < clock.DAY else hours
            case "besides":
                return "".join(f", {self.say(key, **its)}" for key, its in value)
            case "every":
                return self.every(value)
            case "distance":
                return self.distance(value)
            case "sum":
                return self.sum(value)
            case "more":
                return self.sum([(0, "", False), *value])[1:]
            case "score":
                return f"{self.name(value[0][1])} {self.sum([(value[0][0], '', False), *value[1:]])}"
            case "rolled":
                return f", {value[0]} = {value[1]}" if value and value[0] != str(value[1]) else ""
            case "edges":
                return self.say("edges.good" if value > 0 else "edges.bad", count=abs(value))
            case "gains":
                return ", ".join(
                    f"{self.name(field)} {self.signed(gain)} ({score})" for field, gain, score in value
                )
            case "fields":
                return ", ".join(self._field_change(*change) for change in value)
        raise KeyError(spec)

    def _spelt(self, words: Iterable[Any], params: Mapping[str, Any]) -> list[str]:
        """In the reader's language, for those that a refusal gives in both."""
        pairs = params.get("pairs")
        if not pairs:
            return list(map(str, words))
        return list(dict.fromkeys(self.name(pairs[word]) if word in pairs else word for word in words))

    def _field_change(self, id: str, kind: str, written: str, by: int | None = None, dice: str = "") -> str:
        change = "" if by is None else f" {self.signed(by)}" + (f" ({dice})" if dice else "")
        is_length = kind == "duration" and written[:1].isdigit()
        value = self.duration(clock.parse_seconds(written)) if is_length else self.field_value(kind, written)
        return f"{self.name(f'field.{id}')}{change} → {value or '—'}"

    def few(self, names: Sequence[str]) -> str:
        """A crowd is cut short."""
        if len(names) <= _MOST_NAMED:
            return ", ".join(names)
        return self.say("and-others", names=names[: _MOST_NAMED - 1], count=len(names) - _MOST_NAMED + 1)

    def lines(self, stored: Iterable[Any]) -> str:
        """Kept commands, as the GM would type them."""
        assert self.game
        return self.say("semicolon").join(
            describe_command(self.game, command, self.language) for command in kept.load(self.game, stored)
        )

    def every(self, seconds: int) -> str:
        """« chaque jour », « tous les 3 jours », « toutes les 2 h »."""
        if name := {clock.TURN: "turn", clock.HOUR: "hour", clock.DAY: "day"}.get(seconds):
            return self.say(f"every.{name}")
        return self.say("every.days" if seconds > clock.DAY else "every.other", seconds=seconds)

    def distance(self, metres: float) -> str:
        return f"{self.number(metres / 1000, 1)} km" if metres >= 1000 else f"{self.number(metres)} m"

    def field_value(self, kind: str, written: str) -> str:
        """A value of `written_fields`, in words."""
        if kind in ("yes", "choice", "choices") or (kind, written) == ("duration", "none"):
            return ", ".join(self.name(word).lower() for word in written.split(","))
        return self.number(float(written)) if kind == "number" else written

    def quote(self, word: Any) -> str:
        text = str(word)
        return self.say("quoted", text=_printable(text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE)))

    def of(self, name: str) -> str:
        """« de Berthe », « d’Aubin »."""
        if self.language == "en":
            return f"{name}’s"
        return f"d’{name}" if re.match("[aeiou]|h[ei]|y[^aeiou]", fold(name)) else f"de {name}"

    def number(self, value: float, digits: int = 2) -> str:
        text = str(value) if isinstance(value, int) else f"{round(value, digits) + 0:.{digits}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
        return text.replace("-", "−").replace(".", "," if self.language == "fr" else ".")

    def signed(self, value: float) -> str:
        return ("+" if value >= 0 else "") + self.number(value)

    def percent(self, chance: float) -> str:
        """Never rounds a small risk to none, or a large one to certainty."""
        if 1e-12 < chance < 0.001 or 0.999 < chance < 1 - 1e-12:
            text = f"< {self.number(0.1)}" if chance < 0.5 else f"> {self.number(99.9)}"
        else:
            text = self.number(100 * chance, 0 if 0.1 <= chance <= 0.99 else 1)
        return self.say("percent", number=text)

    def duration(self, seconds: int, *, turns: bool = False) -> str:
        """Its two largest units."""
        if turns:
            return self.say("unit.turns", count=-(-seconds // clock.TURN))
        parts: list[str] = []
        for size, unit in _UNITS:
            count, seconds = divmod(seconds, size)
            if count or parts:
                parts.append(self.say(f"unit.{unit}", count=count) if count else "")
        return " ".join(filter(None, parts[:2])) or self.say("unit.seconds", count=0)

    def hour(self, moment: int, *, exact: bool = False) -> str:
        """Seconds are shown only where they matter: one fight would leave them on the clock for good."""
        minutes, seconds = divmod(clock.time_of_day(moment), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{seconds:02}" if seconds and exact else "")

    def day(self, moment: int) -> str:
        return self.say("day", day=clock.day_of(moment))

    def moment(self, moment: int, *, exact: bool = False) -> str:
        return f"{self.day(moment)}, {self.hour(moment, exact=exact)}"

    def sum(self, terms: Sequence[Sequence[Any]]) -> str:
        parts: list[str] = []
        for value, label, _ in terms:
            is_dice = isinstance(label, str) and label.startswith("=")
            size = abs(value) if parts and not is_dice else value
            text = (
                f"{label[1:]} ({self.number(value)})"
                if is_dice
                else f"{self.number(size)} {self.name(label)}".strip()
            )
            parts.append(f"{'−' if value < 0 and not is_dice else '+'} {text}" if parts else text)
        return " ".join(parts)


def _printable(text: str) -> str:
    return (
        text
        if is_printable(text)
        else "".join(letter if is_printable(letter) else "\ufffd" for letter in text)
    )
