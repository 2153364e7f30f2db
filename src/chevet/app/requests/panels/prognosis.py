"""The prognosis panel's answers: figures from `odds`, put into words."""

import math
from collections.abc import Iterator
from typing import Any

from msgspec import field

from chevet.app.request import Request, Visit
from chevet.core import limits
from chevet.core.model.commands import Command, Heal, Odds
from chevet.core.model.state import AnyCharacter, Hazard, World
from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN, YEAR, parse_seconds, parse_span
from chevet.core.notation.text import Label, fold
from chevet.core.play.who import find_targets
from chevet.core.refusal import Refusal
from chevet.effects.commands import Remove
from chevet.effects.definition import INCUBATING, Affliction, Definition
from chevet.effects.ruleset import Ruleset
from chevet.language.writer import describe_command
from chevet.views.queries import ask
from chevet.wording.words import Words

# Each horizon on offer, with the step of its time axis.
HORIZONS = {
    2 * MINUTE: 30,
    HOUR: 15 * MINUTE,
    DAY: 6 * HOUR,
    3 * DAY: DAY,
    7 * DAY: 2 * DAY,
    14 * DAY: 7 * DAY,
    30 * DAY: 10 * DAY,
    60 * DAY: 20 * DAY,
    YEAR: 90 * DAY,
}
# The longest horizon whose curves still have a point for each day.
_RECOVERY_HORIZON = 60 * DAY
_USUAL_HORIZON = 30 * DAY
_WEATHER_HORIZON = 3 * DAY
_TICKS_TO_FOLLOW = 12
_MOST_PARTY_EFFORT = 8
_REFINED_EFFORT = 10
_HEALINGS = (2, 5, 10)
Figures = dict[str, Any]


def _exposures(game: Ruleset[Any], world: World, character: AnyCharacter) -> Iterator[int]:
    """How long to follow each harm that comes from outside: hazards, weather, flames, bleeding."""
    rules = game.rules(world.table)
    for effect in character.effects:
        timers = [timer for timer in character.timers + character.turn_timers if timer[2] == effect.slot]
        kinds = {game.foresee(character, effect, timer, rules) for timer in timers}
        if isinstance(effect, Hazard):
            yield parse_seconds(game.hazards[effect.id])
        elif "weather" in kinds:
            yield _WEATHER_HORIZON
        elif "tick" in kinds and not isinstance(effect, Affliction):
            yield _TICKS_TO_FOLLOW * TURN


def _sensible_horizon(game: Ruleset[Any], world: World, character: AnyCharacter) -> int:
    """Long enough to see his most pressing trouble through."""
    needs = list(_exposures(game, world, character))
    for effect in character.effects:
        if isinstance(effect, Affliction):
            waits = [timer[0] - world.now for timer in character.timers if timer[2] == effect.slot]
            incubation = max(waits, default=0) if effect.phase == INCUBATING else 0
            needs.append(incubation + _course_length(effect.entry.value))
    need = min(needs, default=_USUAL_HORIZON)
    return next((horizon for horizon in HORIZONS if horizon >= need), YEAR)


def _party_horizon(game: Ruleset[Any], world: World, party: list[AnyCharacter]) -> int:
    """Nobody recovers out in a blizzard, and months of its hourly rolls would leave only a rough estimate."""
    exposures = [need for character in party for need in _exposures(game, world, character)]
    in_bad_weather = any(HOUR < need <= _WEATHER_HORIZON for need in exposures)
    return _WEATHER_HORIZON if in_bad_weather else _RECOVERY_HORIZON


def _course_length(definition: Definition) -> int:
    def longest(text: str) -> int:
        span = parse_span(text)
        return span.amount.highest * span.unit

    def open_ended(periods: list[int]) -> int:
        return _TICKS_TO_FOLLOW * min(periods) if periods else _USUAL_HORIZON

    return sum(
        longest(phase.duration)
        if phase.duration
        else open_ended([longest(trigger.every) for trigger in phase.triggers if trigger.every])
        for phase in definition.phases
    )


class ReadHorizons(Request, tag="horizons"):
    def answer(self, visit: Visit) -> list[Figures]:
        words = visit.words
        return [{"seconds": seconds, "label": words.duration(seconds)} for seconds in HORIZONS]


def _check_horizon(seconds: int) -> int:
    if seconds not in HORIZONS:
        raise Refusal("wrong-value", word=seconds)
    return seconds


def _effort(characters: int, refine: bool) -> int:
    """A party shares one budget of work."""
    return min(characters, _MOST_PARTY_EFFORT) * (_REFINED_EFFORT if refine else 1)


def _axis(seconds: int, times: list[int], words: Words) -> dict[str, Any]:
    ticks = range(0, seconds + 1, HORIZONS[seconds])
    return {
        "seconds": seconds,
        "label": words.duration(seconds),
        "ticks": [{"at": at, "label": words.duration(at) if at else "0"} for at in ticks],
        "times": times,
        "moments": [words.duration(at) if at else words.say("panels.odds.now") for at in times],
    }


def _delay(seconds: int | None, words: Words) -> str | None:
    if seconds is None:
        return None
    return words.say("time.in", seconds=seconds) if seconds else words.say("panels.odds.already")


def _is_down(figures: Figures) -> bool:
    return bool(figures["curves"]["down"][0] >= 1)


def _headline(figures: Figures, words: Words) -> str:
    down = figures["down"]
    if _is_down(figures):
        kind = "fallen"
    elif figures["exact"]:
        kind = "safe" if down <= 0 else "doomed" if down >= 1 else "risk"
    else:
        kind = "about"
    return words.say(
        f"panels.odds.headline.{kind}", who=figures["who"], chance=down, seconds=figures["duration"]
    )


def _scenario(figures: Figures, words: Words) -> dict[str, Any]:
    kept = ("who", "label", "exact", "down", "clear", "fit", "curves", "assumptions")
    return {key: figures[key] for key in kept} | {
        "headline": _headline(figures, words),
        "interval": figures.get("interval"),
        "median": _delay(figures["full_health"]["median"], words),
        "p90": _delay(figures["full_health"]["p90"], words),
        "spreads": [
            {"id": id, "label": words.name(f"field.{id}"), "mean": figures["mean"][id], "chances": chances}
            for id, chances in figures["distribution"].items()
        ],
    }


def _ideas(game: Ruleset[Any], world: World, character: AnyCharacter, words: Words) -> Iterator[Figures]:
    """What-ifs that a GM can pick without knowing the command language."""
    who = (character.name,)

    def idea(group: str, command: Command, **params: Any) -> Figures:
        return {
            "group": words.say(f"panels.odds.ideas.{group}"),
            "label": words.say(f"panels.odds.idea.{group}", **params),
            "line": describe_command(game, command, words.language),
        }

    borne: dict[str, Label] = {
        effect.id: effect.entry.value.label if isinstance(effect, Affliction) else effect.id
        for effect in character.effects
        if isinstance(effect, Affliction | Hazard)
    }
    for id, label in borne.items():
        yield idea("rid", Remove(who, id), cause=label)
    for points in _HEALINGS:
        yield idea("healed", Heal(who, points), points=points)
    perils: dict[str, Label] = {id: id for id in game.hazards}
    perils |= {id: entry.value.label for id, entry in game.catalogue(world.table).items()}
    for id, label in sorted(perils.items(), key=lambda peril: fold(words.name(peril[1]))):
        if id not in borne:
            yield idea("exposed", game.plain_apply(character.name, id), cause=label)


class ReadPrognosis(Request, tag="prognosis"):
    """Without a what-if: things as they stand, then the game's own comparisons."""

    who: str
    seconds: int | None = None
    what_if: str | None = field(default=None, name="if")
    act: bool = False
    refine: bool = False

    slow = True

    def answer(self, visit: Visit) -> Figures:
        campaign, words = visit.campaign, visit.words
        game, world = campaign.game, campaign.world()
        characters = {character.name: character for character in world.characters}
        character = characters[find_targets((self.who,), characters, world.table)[0]]
        horizon = (
            _sensible_horizon(game, world, character)
            if self.seconds is None
            else _check_horizon(self.seconds)
        )
        query = campaign.read(
            Odds(
                (character.name,),
                f"{horizon}s",
                self.what_if,
                self.act,
                compare=not self.what_if,
                effort=_effort(1, self.refine),
            )
        )
        assert isinstance(query, Odds)
        answer = ask(game, world, query, words, visit.progress)
        return {
            "axis": _axis(horizon, answer["curves"]["time"], words),
            "scenarios": [_scenario(figures, words) for figures in (answer, *answer["alternatives"])],
            "ideas": list(_ideas(game, world, character, words)),
        }


def _party_headline(each: list[Figures], times: list[int], together: list[float], words: Words) -> str:
    fallen = [one["who"] for one in each if _is_down(one)]
    if len(fallen) == len(each):
        return words.say("panels.odds.party.fallen")
    median, p90 = (
        next((at for at, chance in zip(times, together, strict=True) if chance >= share - 1e-10), None)
        for share in (0.5, 0.9)
    )
    falling = [one["who"] for one in each if one["down"] > 0.5 and one["who"] not in fallen]
    if median is None:
        kind = "falling" if falling else "never"
    elif median == 0:
        kind = "now"
    else:
        kind = "likely" if p90 is None else "sure" if p90 == median else "both"
    text = words.say(
        f"panels.odds.party.{kind}",
        median=median,
        p90=p90,
        seconds=times[-1],
        chance=max(together),
        names=falling,
        count=len(falling),
    )
    if not all(one["exact"] for one in each):
        text = words.say("panels.odds.party.sampled", text=text[0].lower() + text[1:])
    return words.say("panels.odds.party.without", text=text, names=fallen) if fallen else text


class ReadRecovery(Request, tag="recovery"):
    """When is everyone fit? By default, everyone is the players' living characters."""

    who: list[str] | None = None
    seconds: int | None = None
    refine: bool = False

    slow = True

    def answer(self, visit: Visit) -> Figures:
        campaign, words = visit.campaign, visit.words
        world = campaign.world()
        living = [character for character in world.characters if not character.dead]
        names = (
            self.who or [c.name for c in living if not c.npc] or [c.name for c in living][: limits.PROGNOSES]
        )
        if not names:
            return {"each": []}
        party = [character for character in living if character.name in names]
        horizon = (
            _party_horizon(campaign.game, world, party)
            if self.seconds is None
            else _check_horizon(self.seconds)
        )
        query = Odds(tuple(names), f"{horizon}s", effort=_effort(len(names), self.refine))
        each = list(ask(campaign.game, world, query, words, visit.progress)["each"].values())
        times = each[0]["curves"]["time"]
        standing = [one for one in each if not _is_down(one)] or each
        # Left to themselves, characters share no die: their chances multiply.
        together = [math.prod(row) for row in zip(*(one["curves"]["fit"] for one in standing), strict=True)]
        return {
            "axis": _axis(horizon, times, words),
            "headline": _party_headline(each, times, together, words),
            "together": together,
            "exact": all(one["exact"] for one in each),
            "each": [_scenario(one, words) for one in each],
        }
