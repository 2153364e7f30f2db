"""The results of `danger` and `aim`, and the danger of a prepared scene."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from chevet.core.job import Job
from chevet.core.model.commands import Aim, Danger, Play
from chevet.core.model.state import Table, World
from chevet.core.model.who import PARTY, find_name, named_by
from chevet.core.play import kept
from chevet.core.refusal import Refusal
from chevet.effects.ruleset import Ruleset
from chevet.odds.case import Case
from chevet.odds.danger import Aimed, aim, danger_table
from chevet.odds.figures import Answer
from chevet.odds.plans import Plan, work_out
from chevet.views.prognosis.columns import NEGLIGIBLE
from chevet.views.prognosis.horizons import aftermath
from chevet.wording.words import Words

# A virulence that comes this near to the aim has reached it.
_NEAR = 0.005


class SceneDanger(Struct):
    """`down` is the chance that a hero who stands now falls; `otherwise`, the same without the scene."""

    down: float
    otherwise: float
    exact: bool
    seconds: int
    text: str


def ordinary_life(game: Ruleset, words: Words) -> str:
    return words.say("odds.assume.ordinary-sleep" if game.road.sleep else "odds.assume.ordinary")


def stat_name(stat: str, words: Words) -> str:
    return stat if stat.isupper() else words.name(f"field.{stat}")


def danger_result(game: Ruleset, table: Table, query: Danger, words: Words) -> Job[dict[str, Any]]:
    found = yield from danger_table(game, table, query.id, query.duration)
    return asdict(found) | {"assumptions": [ordinary_life(game, words)]}


def aim_result(game: Ruleset, table: Table, query: Aim, words: Words) -> Job[dict[str, Any]]:
    found = yield from aim(game, table, query)
    sentences = {"headline": aim_headline(found, words), "assumptions": [ordinary_life(game, words)]}
    return asdict(found) | {"reached": is_reached(found)} | sentences


def is_reached(found: Aimed) -> bool:
    return found.reach[0] - _NEAR <= found.wanted <= found.reach[1] + _NEAR


def aim_headline(found: Aimed, words: Words) -> str:
    low, high = found.reach
    kind = "found" if is_reached(found) else "fixed" if high - low < NEGLIGIBLE else "out-of-reach"
    whom = words.say("odds.aim.whom", stat=stat_name(found.stat, words), score=found.score, pv=found.pv)
    return words.say(f"odds.aim.{kind}", **asdict(found), whom=whom, low=low, high=high)


def scene_danger(
    game: Ruleset, world: World, name: str, who: tuple[str, ...], words: Words
) -> Job[SceneDanger]:
    """A scene that is written for `@` is played on `who`, or else on the whole party."""
    characters = {character.name: character for character in world.characters}
    heroes = [characters[hero] for hero in named_by(PARTY, characters, world.table)]
    if not (ids := tuple([hero.id for hero in heroes if not (hero.down or hero.dead)])):
        raise Refusal("no-hero-standing")
    name = find_name(name, world.table.prepared, "scene")
    is_aimed = kept.uses_at(game, kept.load(game, world.table.prepared[name]))
    command = Play(name, who or (PARTY,) * is_aimed)
    horizon = world.now + aftermath(game, world, command, ids)
    cases = Case(game, world, ids, horizon, (command,)), Case(game, world, ids, horizon)
    played, unplayed = map(_answered, (yield from work_out([Plan("", case) for case in cases])))
    down, otherwise = (one.group.any_down if one.group else one.each[0].down for one in (played, unplayed))
    exact, seconds = played.each[0].exact, horizon - world.now
    text = words.say(
        "odds.scene.safe" if not down else "odds.scene.risk" if exact else "odds.scene.sampled",
        chance=down,
        seconds=seconds,
    )
    if otherwise >= NEGLIGIBLE:
        text += words.say("odds.scene.otherwise", chance=otherwise)
    return SceneDanger(down, otherwise, exact, seconds, text)


def _answered(answer: Answer | Refusal) -> Answer:
    if isinstance(answer, Refusal):
        raise Refusal("scene-too-long") if answer.code.startswith("odds-") else answer
    return answer
