"""Brigandyne's column names, and its Foundry VTT actors. The systems share an id: shape tells them apart."""

import re
from collections.abc import Callable
from contextlib import suppress

from chevet.core import limits
from chevet.core.notation.text import slug
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.games.brigandyne.rules.sheet import DEFAULT_SKILLS, SKILLS, derived_pv, derived_sf
from chevet.games.importing import Draft, Importer, Kind, Node, Remark, listed

_METAL = re.compile(r"\b(?:maille|plaque|plate|cuirasse|haubert|harnois|broigne|brigandine|casque)s?\b")
_NPC_TYPES = {"npc", "pnj", "creature", "monster", "monstre", "adversaire"}
_MINIONS = {"sbire", "intermediaire"}
# Where the systems keep what the chapters do not use, and the field that it is offered as.
_EXTRAS = {
    ("destin",): "Destin",
    ("destiny",): "Destin",
    ("money", "gold"): "Or",
    ("money", "silver"): "Argent",
    ("money", "copper"): "Cuivre",
    ("wealth", "gelt"): "Gelt",
}
_MOST_ORIGINS = 10
_STEP = 5  # skill points for one advance
_TALENT = 2  # what Solidité adds to PV, and Calme to Sang-froid


def _read_actor(game: Game, root: Node) -> Draft:
    system = root.own_data()
    shape = next((read for key, read in _SHAPES.items() if system[key].value), None)
    if shape is None:
        raise Refusal("not-an-actor")
    sheet = _Sheet(game, root)
    shape(sheet)
    return sheet.finish()


class _Sheet:
    """An actor being read. What is never taken from it is reported as ignored."""

    def __init__(self, game: Game, root: Node) -> None:
        self.system, self.draft, self.type = root.own_data(), Draft(root["name"].text()), root["type"].word()
        self.is_npc = self.type in _NPC_TYPES
        self.items = list(root["items"].members().values())
        self.effects = [effect["name"].text() or "?" for effect in root["effects"].members().values()]
        self.skills = dict(DEFAULT_SKILLS)
        self.spellings = {slug(word): id for id in SKILLS for word in game.spellings(id)}
        self.protection = {"armour": 0, "metal": 0}
        self.unread = list(self.system.members())

    def remark(self, kind: Kind, phrase: str, **params: object) -> None:
        self.draft.remarks.append(Remark(kind, phrase, params))

    def take(self, key: str) -> Node:
        self.unread = [other for other in self.unread if other != key]
        return self.system[key]

    def take_items(self, type: str, wanted: Callable[[Node], object] = lambda item: True) -> list[Node]:
        taken = [item for item in self.items if item["type"].word() == type and wanted(item)]
        self.items = [item for item in self.items if item not in taken]
        return taken

    def take_talent(self, name: str) -> int:
        """How many times he has it."""
        return len(self.take_items("atout", lambda item: f"-{name}-" in f"-{item['name'].word()}-"))

    def take_worn(self, type: str, flag: str) -> list[Node]:
        return self.take_items(type, lambda item: item.own_data()[flag].is_true())

    def read_skills(self, system: str, skills: list[tuple[str, Node]], total: Callable[..., int]) -> None:
        for word, node in skills:
            if (id := self.spellings.get(slug(word[: limits.NAME_LENGTH]))) is None:
                self.unread.append(word)
            elif id in self.draft.fields:
                raise Refusal("given-twice", name=word)
            elif node.value is not None:
                self.skills[id] = self.bounded(id, total(word, node))
                self.draft.fields[id] = str(self.skills[id])
        # Other games' actors have `stats` and `abilities` too.
        if len(self.draft.fields) <= len(skills) // 2:
            raise Refusal("not-an-actor")
        self.remark("guessed", "system", system=system)

    def base(self, node: Node) -> int:
        if node.value is None:
            self.remark("guessed", "empty", key=node.path)
        return node.number()

    def bounded(self, id: str, value: int, maximum: int | None = None) -> int:
        kept = max(0, value if maximum is None else min(value, maximum))
        if kept != value:
            self.remark("guessed", "bounded", field=f"field.{id}", value=value, kept=kept)
        return kept

    def gauge(self, id: str, current: Node, stored: int, derived: int) -> None:
        maximum = stored or max(derived, 1 if id == "pv" else 0)
        kept = maximum if current.value is None else self.bounded(id, current.number(), maximum)
        self.draft.fields[id] = f"{kept}/{maximum}"
        if not stored:
            self.draft.derived.add(id)
            self.remark("derived", "maximum", field=f"field.{id}", value=kept, maximum=maximum)

    def stored_gauge(self, id: str, node: Node, derived: int, *, trusted: bool = True) -> None:
        current, stored = node["value"], node["max"].number()
        if current.value is not None and not current.number() and not stored:
            self.remark("guessed", "unfilled", field=f"field.{id}")
            current = Node(None)
        if not trusted and stored not in (0, derived):
            self.remark("ignored", "stale-maximum", field=f"field.{id}", stored=stored)
        self.gauge(id, current, stored if trusted else 0, derived)

    def wear(self, name: str, points: int) -> None:
        kind = "metal" if _METAL.search(slug(name)) else "armour"
        self.protection[kind] += points
        if points:
            self.remark("guessed", kind if name else "bare-armour", item=name, points=points)

    def wear_items(self, items: list[Node]) -> None:
        for item in items:
            self.wear(item["name"].text(), _protection(item))

    def read_extras(self) -> None:
        for (key, *inner), name in _EXTRAS.items():
            # A shape that is not the expected one stays among what is ignored.
            with suppress(Refusal):
                node = self.system[key][inner[0]] if inner else self.system[key]
                value, maximum = (
                    (node["value"], node["max"]) if isinstance(node.value, dict) else (node, Node(None))
                )
                if value.value is not None:
                    top = maximum.number() and f"/{max(maximum.number(), value.number())}"
                    self.draft.extras[name] = f"{value.number()}{top or ''}"
                    self.take(key)

    def finish(self) -> Draft:
        self.read_extras()
        self.draft.fields |= {id: str(self.bounded(id, points)) for id, points in self.protection.items()}
        if self.is_npc:
            self.draft.fields["npc"] = "yes"
        items = [item["name"].text() or "?" for item in self.items]
        for phrase, left in (("items", items), ("effects", self.effects), ("keys", self.unread)):
            if left:
                self.remark("ignored", phrase, items=listed(left))
        return self.draft


def _protection(item: Node) -> int:
    return item.own_data()["protection"].number()


def _sum(items: list[Node], key: str) -> int:
    return sum(item.own_data()[key].number() for item in items)


def _second_edition(sheet: _Sheet) -> None:
    origins, worn = sheet.take_items("origine"), sheet.take_worn("armure", "equipe")
    gifts = origins + sheet.take_items("archetype")
    if len(gifts) > _MOST_ORIGINS:
        raise Refusal("actor-value", key="items")
    hindrances = {}
    if sheet.take("options")["malus_armure"].is_true():
        hindrances = {key: max(0, _sum(worn, f"malus_{key}")) for key in ("mou", "per")}
        if sheet.take_talent("port-d-armure"):
            hindrances["mou"] = 0

    def total(key: str, stat: Node) -> int:
        bonuses = sum(item.own_data()["stats"][key].number() for item in gifts)
        if hindrance := hindrances.get(key, 0):
            sheet.remark("derived", "hindered", field=key.upper(), points=hindrance)
        return sheet.base(stat["value"]) + _STEP * stat["progression"].number() + bonuses - hindrance

    sheet.read_skills("brigandyne2appv2", list(sheet.take("stats").members().items()), total)
    sheet.remark("derived", "advances-and-origin")
    skills, rank = sheet.skills, sheet.take("type_pnj").word()
    is_minion = rank in _MINIONS and sheet.type != "personnage"
    sheet.is_npc |= is_minion
    if is_minion:
        pv = skills["FOR"] // 5 + skills["END"] // 10
    else:
        pv = derived_pv(skills) + _sum(origins, "bonus_vit") + _TALENT * sheet.take_talent("solidite")
    sf = derived_sf(skills) + _sum(origins, "bonus_sf") + _TALENT * sheet.take_talent("calme")
    sheet.stored_gauge("pv", sheet.take("vitalite"), pv, trusted=False)
    sheet.stored_gauge("sf", sheet.take("sangfroid"), sf // 2 if is_minion else sf, trusted=False)
    sheet.wear_items(worn)


def _monnierant(sheet: _Sheet) -> None:
    def total(_: str, ability: Node) -> int:
        advances = _STEP * ability["carrier"].number()
        return sheet.base(ability["base"]) + ability["modificator"].number() + advances

    def formula(first: str, second: str, third: str, gauge: Node) -> int:
        fifths = (sheet.skills[first] + 4) // 5 + (sheet.skills[second] + 4) // 5
        return fifths + sheet.skills[third] // 10 + gauge["modificator"].number()

    abilities = sheet.take("abilities").members().values()
    sheet.read_skills("brigandyne (monnierant)", [(a["name"].text(), a) for a in abilities], total)
    sheet.remark("derived", "advances")
    sheet.is_npc = sheet.type != "character"
    health, composure = sheet.take("health"), sheet.take("composure")
    stored = health["modificator"].number() if sheet.is_npc else 0
    sheet.gauge("pv", health["current"], stored, formula("FOR", "END", "VOL", health))
    sheet.gauge("sf", composure["current"], 0, formula("VOL", "CNS", "COM", composure))
    for armour in sheet.take("armors").members().values():
        sheet.wear(armour["name"].text(), armour["protection"].number())
    # Nothing ties the number at the top of the sheet to the list: it is the same armour, written again.
    typed, worn = sheet.take("protection").number(), sum(sheet.protection.values())
    if not worn:
        sheet.wear("", typed)
    elif typed not in (0, worn):
        sheet.remark("guessed", "two-protections", typed=typed, worn=worn)


def _forty_thousand(sheet: _Sheet) -> None:
    sheet.spellings |= {"tec": "HAB", "psy": "MAG"}
    skills = list(sheet.take("characteristics").members().items())
    sheet.read_skills(
        "brigandyne-40k", skills, lambda _, node: sheet.base(node["value"]) + node["mod"].number()
    )
    sheet.remark("derived", "modifiers")
    for id, derive in (("pv", derived_pv), ("sf", derived_sf)):
        gauge = sheet.take(id)
        derived = derive(sheet.skills) + gauge["bonus"].number()
        sheet.stored_gauge(id, gauge, derived, trusted=sheet.type != "character")
    protection, worn = sheet.take("protection"), sheet.take_worn("armor", "equipped")
    sheet.wear("", protection["base"].number() + protection["mod"].number())
    extras = [item for item in worn if item.own_data()["coverage"].word() == "bonus"]
    bodies = sorted((item for item in worn if item not in extras), key=_protection, reverse=True)
    sheet.wear_items(bodies[:1] + extras)
    if bodies[1:]:
        sheet.remark("ignored", "lesser-armour", items=listed([item["name"].text() for item in bodies[1:]]))


def _first_edition(sheet: _Sheet) -> None:
    skills = list(sheet.take("competences").members().items())
    sheet.read_skills("Brigandyne (Vilsafur)", skills, lambda _, node: node.number())
    sheet.is_npc = True
    for id, key, derive in (("pv", "vitalite", derived_pv), ("sf", "sang_froid", derived_sf)):
        sheet.gauge(id, Node(None), sheet.take(key).number(), derive(sheet.skills))
    sheet.wear("", sheet.take("protection").number())


_SHAPES = {
    "abilities": _monnierant,
    "characteristics": _forty_thousand,
    "stats": _second_edition,
    "competences": _first_edition,
}

IMPORTER = Importer(
    headings={"pv": ("Vie", "Santé", "Vit", "Health"), "armour": ("Prot",)}, read_actor=_read_actor
)
