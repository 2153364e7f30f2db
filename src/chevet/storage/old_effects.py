"""A character of format 2, in format 3.

His sheet becomes a value for each field. His toxins, hazards and effects become courses, and so does each
condition that he has.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from chevet.games import load_game
from chevet.storage.codec import digest_of

Json = dict[str, Any]
_DAY = 86_400
# Of a timer: (due, stage, slot, tag, pace).
_EXPIRY, _END, _LIMIT = 2, -1, -2
_SKILLS = ("COM", "CNS", "DIS", "END", "FOR", "HAB", "MAG", "MOU", "PER", "SOC", "SUR", "TIR", "VOL")
_DRUNK_STAGES = ("emeche", "ivre", "ivre-mort")
# The tick at which each brought its condition, which its second phase now holds.
_PRIVATIONS = {"faim": 2, "soif": 1}


class Converter:
    def __init__(self, game: str, definitions: dict[str, bytes]) -> None:
        """`definitions` are the file's, by digest. Those that its courses need are added to them."""
        self.game, self.definitions = load_game(game), definitions
        self._read: dict[str, Json] = {}
        self._of_the_book: dict[str, str] = {}

    def convert(self, character: Json) -> None:
        body, effects = character["body"], character.setdefault("effects", [])
        counts = {id.replace("_", "-"): body.pop(id, 0) for id in ("fatigue", "from_weather", "travelled")}
        body["counts"] = [[id, value] for id, value in counts.items() if value]
        for effect in effects:
            if effect["type"] == "affliction":
                self._toxin(effect)
            elif effect["type"] == "hazard":
                self._hazard(character, effect)
            elif effect["type"] == "given":
                self._effect(effect)
            elif effect["type"] == "drain":
                effect["ticked"], effect["skips_tick"] = (
                    effect.pop("took", False),
                    effect.pop("spared", False),
                )
                _begun(effect, self._book(effect["id"]))
        self._add_conditions(character)
        self._sheet(character)

    def _store(self, definition: Any) -> str:
        digest = digest_of(stored := msgspec.json.encode(definition))
        self.definitions[digest] = stored
        return digest

    def _book(self, id: str) -> str:
        if id not in self._of_the_book:
            self._of_the_book[id] = self._store(self.game.built_in[id].value)
        return self._of_the_book[id]

    def _phases(self, course: Json) -> list[Json]:
        if (digest := course["entry"]) not in self._read:
            self._read[digest] = msgspec.json.decode(self.definitions[digest])
        phases: list[Json] = self._read[digest]["phases"]
        return phases

    def _toxin(self, course: Json) -> None:
        course["type"], zone = "course", course.pop("zone", "membre")
        if any("unless-zone" in t for phase in self._phases(course) for t in phase.get("triggers", ())):
            course["zone"] = zone

    def _hazard(self, character: Json, course: Json) -> None:
        id, ticks = course["id"], course.pop("ticks", 0)
        _begun(course, self._book(id))
        for timers in (character.get("timers", []), character.get("turn_timers", [])):
            own = {timer[3]: timer for timer in timers if timer[2] == course["slot"]}
            if _END in own:
                own[_END][3], course["lasts"] = _LIMIT, "ever"
            if (tick := own.get(0)) and id == "grand-froid":  # it now has a trigger for each house rule
                timers.append([*tick[:3], 1, tick[4]])
            elif tick and ticks < _PRIVATIONS.get(id, 0):
                timers.append(
                    [tick[0] + (_PRIVATIONS[id] - ticks - 1) * _DAY, _EXPIRY, tick[2], _END, tick[4]]
                )
            timers.sort()
        if id in _PRIVATIONS:
            course["phase"] = int(ticks >= _PRIVATIONS[id])
        elif ticks:
            course["ticks"] = [ticks]

    def _effect(self, course: Json) -> None:
        triggers = [{"steps": [_step(item)], "every": item["every"]} for item in course.pop("recurring", ())]
        phase = course.pop("changes") | {"triggers": triggers}
        _begun(
            course,
            self._store(
                {"id": course["id"], "kind": "effect", "name": course.pop("name"), "phases": [phase]}
            ),
        )

    def _holds(self, effect: Json, key: str) -> list[str]:
        if effect["type"] == "course" and effect.get("phase", -1) >= 0:
            return list(self._phases(effect)[effect["phase"]].get(key, ()))
        if key != "conditions":
            return []
        stage = effect.get("stage", 0) if effect["type"] == "drinking" else 0
        return (
            [effect["id"]] if effect["type"] == "condition" else [_DRUNK_STAGES[stage - 1]] if stage else []
        )

    def _add_conditions(self, character: Json) -> None:
        effects = character["effects"]
        spared = {
            *character["sheet"].get("spared", ()),
            *(id for e in effects for id in self._holds(e, "spared")),
        }
        held: dict[str, Json] = {}
        for effect in effects:
            for id in self._holds(effect, "conditions"):
                if id not in spared:
                    held.setdefault(id, effect)
        for id in list(held):
            for replaced in self.game.built_in[id].value.replaces:
                held.pop(replaced, None)
        if "ivre" in held and "affaibli" not in spared:
            held.setdefault("affaibli", held["ivre"])
        for id in [id for id in held if all(e["id"] != id or e["type"] != "course" for e in effects)]:
            origin = {"origin": held[id]["origin"]} if "origin" in held[id] else {}
            _add(character, _begun({"id": id, **origin}, self._book(id)))

    def _sheet(self, character: Json) -> None:
        old = character["sheet"]
        old |= zip(_SKILLS, old.pop("skills", ()), strict=False)
        sheet = {}
        for field in self.game.fields:
            if field.kind == "gauge":
                sheet[field.id] = [old.get(field.id, 0), old.get(f"{field.id}_max", 0)]
            elif not field.in_body:
                sheet[field.id] = old.get(field.id, field.default)
        character["sheet"] = sheet
        for dawn in (effect for effect in character["effects"] if effect["type"] == "dawn"):
            dawn |= {key: old[key] for key in ("nights", "in_care") if key in old}
        for note in _notes(old):
            _add(character, note)


def _notes(sheet: Json) -> Iterator[Json]:
    """What the games kept on the sheet, and is no field."""
    names = {
        "pouch": {"items": "items"},
        "fears": {"feared": "creatures"},
        "turn": {"lost_turn_to": "lost_to", "busy_with_flames": "busy_with_flames", "passed": "passed"},
    }
    for kind, keys in names.items():
        if values := {new: sheet[old] for old, new in keys.items() if old in sheet}:
            yield {"type": kind, **values}


def _begun(course: Json, digest: str) -> Json:
    course.update(type="course", entry=digest, phase=0, declared=True)
    return course


def _add(character: Json, effect: Json) -> None:
    effects = character["effects"]
    effects.append(effect | {"slot": effects[-1]["slot"] + 1 if effects else 1})


def _step(change: Json) -> Json:
    amount = str(change["amount"])
    size = int(amount) if amount.isdigit() else amount
    if change["to"] == "pv" and change["sign"] > 0:
        return {"do": "heal", "amount": size, "except": change.get("leaves", [])}
    if change["to"] == "pv":
        return {"do": "damage", "amount": size}
    lowered = -size if isinstance(size, int) else f"-({size})" if "+" in size or "-" in size else f"-{size}"
    return {"do": "adjust", "stat": change["to"], "amount": size if change["sign"] > 0 else lowered}
