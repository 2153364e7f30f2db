"""Brigandyne characters from Foundry VTT actors. The systems share an id, so their shapes tell them apart."""

import json
import re
from collections.abc import Callable
from typing import Any

from chevet.core import limits
from chevet.core.notation.numbers import parse_integer
from chevet.core.notation.text import slug
from chevet.core.play.game import Game
from chevet.core.refusal import Refusal
from chevet.exchange.report import Draft, Kind, listed
from chevet.games.brigandyne.sheet import DEFAULT_SKILLS, SKILLS, derived_pv, derived_sf
from chevet.wording.words import Words

MOST_ITEMS = 2_000
MOST_OBJECTS = 200_000
_MOST_ORIGINS = 10
_METAL = re.compile(r"\b(?:maille|plaque|plate|cuirasse|haubert|harnois|broigne|brigandine|casque)s?\b")
_NPC_TYPES = {"npc", "pnj", "creature", "monster", "monstre", "adversaire"}
_MINIONS = {"sbire", "intermediaire"}
_STEP = 5  # skill points for one advance


def read_actors(game: Game[Any], text: str, words: Words) -> list[Draft]:
    data = _parse(text)
    actors = data if isinstance(data, list) else [data]
    if len(actors) > limits.CHARACTERS:
        raise Refusal("too-many-characters", limit=limits.CHARACTERS)
    return [_read_actor(game, _Node(actor, ""), words) for actor in actors]


def _parse(text: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if table.setdefault(key, value) is not value:
                raise Refusal("given-twice", name=key)
        return table

    if text.count("{") + text.count("[") > MOST_OBJECTS:
        raise Refusal("too-deep")
    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise Refusal("bad-json", line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise Refusal("too-deep") from None


class _Node:
    """A value with its path. What is absent is empty; what has the wrong shape is refused."""

    def __init__(self, value: Any, path: str) -> None:
        self.value, self.path = None if value == "" else value, path

    def __getitem__(self, key: str) -> "_Node":
        if not isinstance(self.value, dict | None):
            raise self.wrong()
        return _Node((self.value or {}).get(key), f"{self.path}.{key}".lstrip("."))

    def wrong(self) -> Refusal:
        return Refusal("actor-value", key=self.path)

    def members(self) -> dict[str, "_Node"]:
        if not isinstance(self.value, dict | list | None) or len(self.value or ()) > MOST_ITEMS:
            raise self.wrong()
        if isinstance(self.value, dict):
            return {key: self[key] for key in self.value}
        return {str(n): _Node(item, f"{self.path}[{n}]") for n, item in enumerate(self.value or ())}

    def text(self) -> str:
        return self.value[: limits.TEXT_LENGTH] if isinstance(self.value, str) else ""

    def number(self) -> int:
        if self.value is None:
            return 0
        try:
            return parse_integer(self.text())
        except Refusal:
            raise self.wrong() from None

    def is_true(self) -> bool:
        return self.value is True or slug(self.text()) in ("true", "1")

    def own_data(self) -> "_Node":
        """Foundry called it `data` until version 10."""
        return self["data"] if self["system"].value is None else self["system"]


def _read_actor(game: Game[Any], root: _Node, words: Words) -> Draft:
    system = root.own_data().value if isinstance(root.value, dict) else None
    shape = next((key for key in _SHAPES if isinstance(system, dict) and system.get(key)), None)
    if shape is None or not root["name"].text():
        raise Refusal("not-an-actor")
    if game.id != "brigandyne":
        raise Refusal("actor-of-other-game")
    actor = _Actor(game, root, words)
    try:
        _SHAPES[shape](actor)
    except Refusal as problem:
        raise Refusal("in-actor", who=actor.draft.name, problem=problem) from None
    return actor.finish()


class _Actor:
    def __init__(self, game: Game[Any], root: _Node, words: Words) -> None:
        self.words, self.system, self.draft = words, root.own_data(), Draft(root["name"].text())
        self.type = slug(root["type"].text())
        self.is_npc = self.type in _NPC_TYPES
        self.items = list(root["items"].members().values())
        self.skills = dict(DEFAULT_SKILLS)
        self.spellings = {slug(word): id for id in SKILLS for word in game.spellings(id)}
        self.protection = {"armour": 0, "metal": 0}
        self.unread = list(self.system.members())

    def say(self, kind: Kind, phrase: str, **params: Any) -> None:
        self.draft.remarks.append((kind, self.words.say(f"exchange.{kind}.{phrase}", **params)))

    def take(self, key: str) -> _Node:
        self.unread = [other for other in self.unread if other != key]
        return self.system[key]

    def take_items(self, wanted: Callable[[_Node], bool]) -> list[_Node]:
        taken = [item for item in self.items if wanted(item)]
        self.items = [item for item in self.items if not wanted(item)]
        return taken

    def read_skills(self, system: str, skills: list[tuple[str, _Node]], total: Callable[..., int]) -> None:
        for word, node in skills:
            if (id := self.spellings.get(slug(word[: limits.NAME_LENGTH]))) is None:
                self.unread.append(word)
            elif id in self.draft.fields:
                raise Refusal("given-twice", name=word)
            elif node.value is not None:
                self.skills[id] = total(word, node)
                self.draft.fields[id] = str(self.skills[id])
        # Other games' actors have `stats` and `abilities` too.
        if len(self.draft.fields) <= len(skills) // 2:
            raise Refusal("not-an-actor")
        self.say("guessed", "system", system=system)

    def base(self, node: _Node) -> int:
        if node.value is None:
            self.say("guessed", "empty", key=node.path)
        return node.number()

    def gauge(self, id: str, current: _Node, stored: int, derived: int) -> None:
        maximum = stored or max(derived, 1 if id == "pv" else 0)
        value = maximum if current.value is None else current.number()
        kept = min(max(value, 0), maximum)
        if kept != value:
            self.say("guessed", "bounded", field=f"field.{id}", value=value, kept=kept)
        self.draft.fields[id] = f"{kept}/{maximum}"
        if not stored:
            self.draft.derived.add(id)
            self.say("derived", "maximum", field=f"field.{id}", value=kept, maximum=maximum)

    def stored_gauge(self, id: str, node: _Node, derived: int) -> None:
        current, stored = node["value"], node["max"].number()
        if current.value is not None and not current.number() and not stored:
            self.say("guessed", "unfilled", field=f"field.{id}")
            current = _Node(None, "")
        self.gauge(id, current, stored, derived)

    def wear(self, name: str, points: int) -> None:
        kind = "metal" if _METAL.search(slug(name)) else "armour"
        self.protection[kind] += points
        if points:
            self.say("guessed", kind if name else "bare-armour", item=name, points=points)

    def wear_items(self, type: str, worn: str) -> None:
        for item in self.take_items(
            lambda i: slug(i["type"].text()) == type and i.own_data()[worn].is_true()
        ):
            self.wear(item["name"].text(), item.own_data()["protection"].number())

    def finish(self) -> Draft:
        self.draft.fields |= {id: str(points) for id, points in self.protection.items()}
        if self.is_npc:
            self.draft.fields["npc"] = "yes"
        if self.items:
            self.say("ignored", "items", items=listed([item["name"].text() or "?" for item in self.items]))
        if self.unread:
            self.say("ignored", "keys", items=listed(self.unread))
        return self.draft


def _second_edition(actor: _Actor) -> None:
    gifts = actor.take_items(lambda item: slug(item["type"].text()) in ("origine", "archetype"))
    if len(gifts) > _MOST_ORIGINS:
        raise Refusal("actor-value", key="items")

    def total(key: str, stat: _Node) -> int:
        bonuses = sum(item.own_data()["stats"][key].number() for item in gifts)
        return actor.base(stat["value"]) + _STEP * stat["progression"].number() + bonuses

    actor.read_skills("brigandyne2appv2", list(actor.take("stats").members().items()), total)
    actor.say("derived", "advances-and-origin")
    skills, is_minion = actor.skills, slug(actor.take("type_pnj").text()) in _MINIONS
    actor.is_npc |= is_minion
    pv = skills["FOR"] // 5 + skills["END"] // 10 if is_minion else derived_pv(skills)
    actor.stored_gauge("pv", actor.take("vitalite"), pv)
    actor.stored_gauge("sf", actor.take("sangfroid"), derived_sf(skills))
    actor.wear_items("armure", "equipe")


def _monnierant(actor: _Actor) -> None:
    def total(_: str, ability: _Node) -> int:
        return (
            actor.base(ability["base"])
            + ability["modificator"].number()
            + _STEP * ability["carrier"].number()
        )

    def formula(first: str, second: str, third: str) -> int:
        return (actor.skills[first] + 4) // 5 + (actor.skills[second] + 4) // 5 + actor.skills[third] // 10

    abilities = actor.take("abilities").members().values()
    actor.read_skills("brigandyne (monnierant)", [(a["name"].text(), a) for a in abilities], total)
    actor.say("derived", "advances")
    actor.is_npc = actor.type != "character"
    health, composure = actor.take("health"), actor.take("composure")
    bonus = health["modificator"].number()
    actor.gauge("pv", health["current"], bonus if actor.is_npc else 0, formula("FOR", "END", "VOL") + bonus)
    actor.gauge(
        "sf", composure["current"], 0, formula("VOL", "CNS", "COM") + composure["modificator"].number()
    )
    for armour in actor.take("armors").members().values():
        actor.wear(armour["name"].text(), armour["protection"].number())


def _forty_thousand(actor: _Actor) -> None:
    actor.spellings |= {"tec": "HAB", "psy": "MAG"}
    skills = list(actor.take("characteristics").members().items())
    actor.read_skills(
        "brigandyne-40k", skills, lambda _, node: actor.base(node["value"]) + node["mod"].number()
    )
    actor.say("derived", "modifiers")
    actor.stored_gauge("pv", actor.take("pv"), derived_pv(actor.skills))
    actor.stored_gauge("sf", actor.take("sf"), derived_sf(actor.skills))
    actor.wear("", actor.take("protection")["base"].number())
    actor.wear_items("armor", "equipped")


def _first_edition(actor: _Actor) -> None:
    skills = list(actor.take("competences").members().items())
    actor.read_skills("Brigandyne (Vilsafur)", skills, lambda _, node: node.number())
    actor.is_npc = True
    for id, key, derive in (("pv", "vitalite", derived_pv), ("sf", "sang_froid", derived_sf)):
        actor.gauge(id, _Node(None, ""), actor.take(key).number(), derive(actor.skills))
    actor.wear("", actor.take("protection").number())


_SHAPES = {
    "abilities": _monnierant,
    "characteristics": _forty_thousand,
    "stats": _second_edition,
    "competences": _first_edition,
}
