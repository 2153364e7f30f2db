"""The forms in which the GM writes his own rules: creations.toml, with its words and its choices."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.state import Table
from chevet.core.notation.clock import UNITS
from chevet.core.notation.text import fold
from chevet.effects.model.definition import THE_END, TOXINS, WRITTEN, Step
from chevet.effects.ruleset import Ruleset
from chevet.wording.words import Words

ControlType = Literal[
    "words", "names", "number", "check", "choice", "several", "duration", "hour",
    "timing", "phase", "parts", "steps",
]  # fmt: skip
_STEPS = {step.__struct_config__.tag for step in Step.__args__}
_TIMINGS = ("every", "at", "start", "end", "hurt", "action")
_EDGES = (-3, -2, -1, 1, 2, 3)
_NUMBERS = ("number", "adjustable", "stat", "to-act")


class BrewControl(Struct, frozen=True, forbid_unknown_fields=True):
    """What edits one key."""

    key: str
    type: ControlType
    source: str = ""  # the list that it chooses from
    shape: str = ""  # that of its parts
    kinds: list[str] = []  # only in a draft of these kinds
    timing: str = ""  # only in a trigger of this timing
    needs: Literal["", "edges", "costs", "remedies"] = ""  # only in a game that has them
    usual: bool = False  # ticked unless the draft says otherwise
    half: bool = False  # it shares a line
    folded: bool = False  # while the draft leaves it empty
    tucked: bool = False  # folded even when it is not
    words: str = ""  # the name of its phrases, if not its key
    label: str = ""
    placeholder: str = ""  # for a choice, what leaving it empty means
    hint: str = ""


class BrewShape(Struct, frozen=True, forbid_unknown_fields=True):
    """One kind of table in a draft. `kept` are the keys that only the books need: shown if set, to remove."""

    controls: list[BrewControl] = []
    kept: list[str] = []
    entry: dict[str, Any] = {}  # what a new one holds


class BrewChoice(Struct, frozen=True):
    id: str | int
    label: str
    group: str = ""


class BrewForms(Struct, frozen=True):
    shapes: dict[str, BrewShape]
    steps: list[str]
    choices: dict[str, list[BrewChoice]]
    units: dict[str, int]


@cache
def declared_shapes() -> dict[str, BrewShape]:
    declared = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(declared), dict[str, BrewShape])


def brew_forms(game: Ruleset, table: Table, words: Words) -> BrewForms:
    declared = declared_shapes()
    sources = {control.source for shape in declared.values() for control in shape.controls} - {""}
    choices = {source: _choices(game, table, words, source) for source in sorted(sources)}
    has = {
        "": True,
        "edges": game.has_edges,
        "costs": bool(game.pays_with),
        "remedies": any(verb.name == "buy" for verb in game.verbs),
    }

    def worded(shape: str, control: BrewControl) -> BrewControl:
        def phrase(suffix: str = "") -> str:
            name = (control.words or control.key) + suffix
            key = next(filter(words.phrase, (f"panels.brew.{shape}.{name}", f"panels.brew.{name}")), None)
            return words.say(key, stat=_number_name(game.resists_with, words)) if key else ""

        return replace(
            control, label=phrase(), placeholder=phrase("-unset") or control.placeholder, hint=phrase("-hint")
        )

    def is_offered(control: BrewControl) -> bool:
        return has[control.needs] and bool(not control.source or choices[control.source])

    shapes = {
        id: replace(shape, controls=[worded(id, one) for one in shape.controls if is_offered(one)])
        for id, shape in declared.items()
    }
    return BrewForms(shapes, [id for id in shapes if id in _STEPS], choices, dict(UNITS))


def _number_name(id: str, words: Words) -> str:
    own = f"panels.brew.number.{id}"
    return words.say(own) if words.phrase(own) else words.name(f"field.{id}")


def _choices(game: Ruleset, table: Table, words: Words, source: str) -> list[BrewChoice]:
    def say(key: str, **params: int) -> str:
        return words.say(f"panels.{key}", **params)

    match source:
        case "toxin-kind":
            return [BrewChoice(kind, say(f"kind.{kind}")) for kind in TOXINS]
        case "field-kind":
            return [BrewChoice(id, say(f"brew.holds.{id}")) for id in game.choices(source, table)]
        case "timing":
            return [BrewChoice(id, say(f"brew.when.{id}")) for id in _TIMINGS]
        case "ending":
            return [BrewChoice(THE_END, say("brew.shape.end"))]
        case "edge":
            return [
                BrewChoice(n, say(f"brew.edge.{'bad' if n < 0 else 'good'}", count=abs(n))) for n in _EDGES
            ]
        case "loss":
            return [BrewChoice(id, words.name(id)) for id in (*game.damage_types, *game.other_losses)]
    ids, entries = game.choices(source, table), game.catalogue(table)
    if source in _NUMBERS:
        return [BrewChoice(id, _number_name(id, words)) for id in ids]
    if source == "damage":
        return [BrewChoice(id, words.name(id)) for id in ids]
    by_name = sorted(ids, key=lambda id: fold(words.name(id)))
    return [BrewChoice(id, words.name(id)) for id in ids if id not in entries] + [
        BrewChoice(
            id, words.name(entries[id].value.label), "" if source == kind else say(f"rules.kinds.{kind}")
        )
        for kind in WRITTEN
        for id in by_name
        if id in entries and entries[id].value.kind == kind
    ]
