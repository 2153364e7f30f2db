"""The handicap table. Conditions and modifiers are derived from their sources, never stored."""

from collections.abc import Mapping

from chevet.core.model.body import Origin
from chevet.core.model.events import Term
from chevet.core.model.state import Bearer, Condition, Hazard
from chevet.core.notation.text import Label
from chevet.core.play.game import Modifier
from chevet.effects.definition import Affliction, Edge
from chevet.games.brigandyne.sheet import Drinking, Ignoring, Sheet

HANDICAPS = (
    "affaibli", "affame", "assoiffe", "apeure", "aveugle", "confus", "demoralise", "intimide",
    "ensanglante", "essouffle", "paralyse", "ralenti", "sonne", "terrorise",
)  # fmt: skip
DRUNK_STAGES = ("emeche", "ivre", "ivre-mort")
CONDITIONS = (*HANDICAPS, "enflamme", "endormi", "alite", "hallucinations", *DRUNK_STAGES)

# The rows that forbid R+ and take 1 from the damage dealt.
DISHEARTENING_ROWS = (("affame", "assoiffe"), ("demoralise", "intimide"))
TESTS_TO_ACT = {"apeure": "VOL", "confus": "PER", "essouffle": "END", "ralenti": "MOU", "sonne": "FOR"}
INCAPACITATING = ("paralyse", "terrorise", "endormi", "ivre-mort")
DRAINS = {"ensanglante": "normal", "enflamme": "feu"}
EDGES = {
    "affaibli": (Edge(-1),),
    "emeche": (Edge(-1, ("HAB", "PER", "TIR")), Edge(1, ("SOC", "VOL"))),
}
BLIND_EDGE = -2
NEED_EYES = ("HAB", "TIR")
# The condition that a hazard brings, and at which tick.
PRIVATIONS = {"faim": ("affame", 2), "soif": ("assoiffe", 1)}


def sources(bearer: Bearer[Sheet]) -> dict[str, Origin]:
    """Each condition, with the origin of its oldest source."""
    found: dict[str, Origin] = {}
    for effect in bearer.effects:
        kind = type(effect)
        if kind is Affliction:
            for condition in effect.current.conditions:
                found.setdefault(condition, effect.origin)
        elif kind is Condition:
            found.setdefault(effect.id, effect.origin)
        elif kind is Hazard:
            if effect.id in PRIVATIONS and effect.ticks >= PRIVATIONS[effect.id][1]:
                found.setdefault(PRIVATIONS[effect.id][0], effect.origin)
        elif kind is Drinking and effect.stage:
            found.setdefault(DRUNK_STAGES[effect.stage - 1], effect.origin)
    if "ivre-mort" in found:
        found.pop("ivre", None)
        found.pop("emeche", None)
    elif "ivre" in found:
        found.pop("emeche", None)
        found.setdefault("affaibli", found["ivre"])
    return found


def row_of(condition: str) -> tuple[str, ...]:
    return next((row for row in DISHEARTENING_ROWS if condition in row), (condition,))


def in_force(bearer: Bearer[Sheet]) -> set[str]:
    """His conditions, less those that he has paid to ignore."""
    conditions = set(sources(bearer))
    for effect in bearer.effects:
        if type(effect) is Ignoring:
            conditions.difference_update(row_of(effect.handicap))
    return conditions


def damage_terms(bearer: Bearer[Sheet]) -> list[Term]:
    conditions = in_force(bearer)
    rows = ([condition for condition in row if condition in conditions] for row in DISHEARTENING_ROWS)
    return [(-1, row[0], False) for row in rows if row]


def standing_edges(bearer: Bearer[Sheet], conditions: set[str]) -> list[tuple[Edge, Label, bool]]:
    """Each Avantage or Désavantage that he bears, with its source and whether that is secret."""
    edges: list[tuple[Edge, Label, bool]] = []
    for condition, its_edges in EDGES.items():
        if condition in conditions:
            edges += [(edge, condition, False) for edge in its_edges]
    for effect in bearer.effects:
        if type(effect) is Affliction and effect.current.edges:
            edges += [(edge, effect.entry.value.label, effect.secret) for edge in effect.current.edges]
    return edges


def modifiers(bearer: Bearer[Sheet], rules: Mapping[str, str]) -> list[Modifier]:
    conditions = in_force(bearer)
    found = [
        Modifier(
            "modifier.edge" + ("-sight" if edge.sight else "") + ("" if edge.skills else "-all"),
            source,
            {"edge": edge.edge, "skills": list(edge.skills)},
            secret,
        )
        for edge, source, secret in standing_edges(bearer, conditions)
    ]
    if "aveugle" in conditions:
        found.append(Modifier("modifier.blind", "aveugle"))
    found += [Modifier("modifier.disheartened", source) for _, source, _ in damage_terms(bearer)]
    found += [
        Modifier("modifier.test-to-act", c, {"skill": s}) for c, s in TESTS_TO_ACT.items() if c in conditions
    ]
    found += [
        Modifier("modifier.cannot-act", condition) for condition in INCAPACITATING if condition in conditions
    ]
    found += [Modifier("modifier.drain", condition) for condition in DRAINS if condition in conditions]
    for effect in bearer.effects:
        if type(effect) is Affliction and effect.current.doubles:
            found.append(Modifier("modifier.groin", effect.entry.value.label, secret=effect.secret))
    return found
