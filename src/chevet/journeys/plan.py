"""A journey's plan: reading its figures, refusing those that make no sense, and when it would end."""

import math
import re
from typing import Any

from msgspec.structs import asdict, replace

from chevet.core import limits
from chevet.core.model.plans import AgendaEntry, JourneyState
from chevet.core.model.state import Table
from chevet.core.model.who import NOBODY, split_names
from chevet.core.notation.clock import DAY, parse_seconds, time_of_day
from chevet.core.notation.dice import parse_amount
from chevet.core.notation.numbers import check_range, parse_integer, parse_number, tidy
from chevet.core.notation.text import fold, unknown
from chevet.core.notation.when import parse_time_of_day
from chevet.core.play import kept
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.verbs import fields
from chevet.effects.ruleset import ruleset
from chevet.journeys.commands import Journey

USUAL_HOURS = "8h"
COLDEST, HOTTEST = -273, 10_000
_DEGREES = "°c?"
_DAYS = "j|jours?|d|days?"


def is_none(value: object) -> bool:
    return isinstance(value, str) and fold(value) in NOBODY


def read_distance(text: str) -> int | float:
    """In metres. It is refused here, where the GM's own unit is still known."""
    in_km = re.search(r"km$|kilomet\w+$", fold(text))
    metres = parse_number(text, "k?m|(?:kilo)?met(?:re|er)s?") * (1000 if in_km else 1)
    if not 0 < metres <= limits.DISTANCE:
        raise Refusal("bad-distance", word=text)
    return tidy(metres)


def read_daily(text: str) -> int | float | str:
    return text if is_none(text) else read_distance(text)


def read_degrees(text: str) -> int | float:
    return parse_number(text, _DEGREES)


def read_weather(text: str) -> int | float | str:
    """Degrees, or dice as they are written."""
    if is_none(text) or re.search("d[0-9]", fold(text)):
        return re.sub(f"(?i){_DEGREES}$", "", text)
    return read_degrees(text)


def read_supply(text: str) -> int | str:
    """Rations, or days as in "2.5days"."""
    if re.search(f"[0-9] ?(?:{_DAYS})$", fold(text)):
        return f"{parse_number(text, _DAYS)}days"
    if re.search("[0-9][.,][0-9]", text):
        raise Refusal("rations-or-days", word=text)
    return parse_integer(text)


def rations(supply: int | str, mouths: int) -> int:
    if isinstance(supply, int) or isinstance(supply := read_supply(supply), int):
        return supply
    check_range("param.days", days := parse_number(supply, _DAYS), 0, limits.JOURNEY_DAYS)
    return math.ceil(tidy(days * mouths))


def of(game: Game, entry: AgendaEntry) -> Journey:
    plan = kept.load_command(game, entry.commands[0])
    assert isinstance(plan, Journey)
    return plan


def seconds(plan: Journey) -> int:
    return parse_seconds(plan.hours or USUAL_HOURS)


def seconds_asleep(game: Game, table: Table, plan: Journey) -> int:
    field = game.road.sleep
    return fields.parse_fields(game, {field: plan.sleep}, table)[field] if plan.sleep else 0


def gait(game: Game, plan: Journey) -> str:
    return plan.gait or next(iter(game.road.gaits), "")


def has_weather(plan: Journey) -> bool:
    return plan.day is not None or plan.night is not None


def given_keys(command: Journey) -> dict[str, Any]:
    return {key: value for key, value in asdict(command).items() if value is not None and key != "who"}


def understood(run: Run, command: Journey, before: Journey | None = None) -> Journey:
    """The plan as it is kept: ids for words, and nothing for `none`. What is not given is as `before`."""
    road, keys = run.game.road, given_keys(command)
    for key in keys.keys() - {param.field for param in run.game.verb_of[Journey].params}:
        raise unknown(key, "option", {})
    if command.gait is not None:
        keys["gait"] = run.game.pick(command.gait, road.gaits, "gait")
    if command.start is not None:
        parse_time_of_day(command.start)
    for key in keys.keys() & {"day", "night"}:
        keys[key] = _weather(key, keys[key])
    for key in keys.keys() & {"distance", "daily"}:
        keys[key] = _metres(keys[key], key)
    for key in keys.keys() & {"hazard", "ambient"}:
        keys[key] = _hazards(run, split_names(keys[key])) or None
    for key in keys.keys() & {"food", "water"}:
        rations(keys.pop(key), 1)
    for key in keys.keys() & {"difficult", "carried"}:
        keys[key] = keys[key] or None
    return replace(before or Journey(command.who), **keys | {"name": None})


def _weather(key: str, given: float | str) -> float | str | None:
    if is_none(given):
        return None
    value = read_weather(given) if isinstance(given, str) else given
    extremes = (
        (parse_amount(value).lowest, parse_amount(value).highest) if isinstance(value, str) else [value]
    )
    for degrees in extremes:
        check_range(f"param.{key}", degrees, COLDEST, HOTTEST)
    return value


def _metres(given: float | str, key: str) -> float | None:
    if isinstance(given, str):
        return None if is_none(given) else read_distance(given)
    if not 0 < given <= limits.DISTANCE:
        raise Refusal("no-distance" if given <= 0 else "too-far", name=f"param.{key}")
    return given


def _hazards(run: Run, words: list[str]) -> tuple[str, ...]:
    game = ruleset(run)
    if len(words) == 1 and is_none(words[0]):
        return ()
    return tuple(dict.fromkeys(game.choose("hazard", word, run.table) for word in words))


def check_whole(run: Run, plan: Journey) -> None:
    """Refuse keys that make no sense together."""
    road, marched = run.game.road, seconds(plan)
    sleep = seconds_asleep(run.game, run.table, plan)
    if not 0 < marched <= DAY:
        raise Refusal("journey-hours", word=plan.hours)
    if not plan.carried and marched + sleep > DAY:
        raise Refusal("journey-sleep", marched=marched, slept=sleep)
    if not plan.carried:
        road.check_gait(gait(run.game, plan), marched)
    if plan.daily is None and plan.distance and (plan.carried or not road.gaits):
        raise Refusal("journey-daily")


def hours_began(trip: JourneyState, marched: int, now: int) -> int | None:
    """When today's hours began, if they are not over."""
    since = (time_of_day(now) - trip.start) % DAY
    return now - since if since < marched and now >= trip.leaves else None


def next_start(trip: JourneyState, now: int) -> int:
    return max(trip.leaves, now + (trip.start - time_of_day(now) - 1) % DAY + 1)


def time_to_cover(distance: float, speed: float) -> int:
    # Round off float noise first. One second too many could put the arrival off to the next day.
    return max(0, math.ceil(round(distance / speed, 3)))


def arrival(trip: JourneyState, plan: Journey, a_day: float | None, now: int) -> int | None:
    """When they would arrive if nothing held them up from now. `trip` is up to date."""
    marched = seconds(plan)
    began = hours_began(trip, marched, now)
    today = 0 if began is None else began + marched - now
    ends = []
    if plan.days:
        ends.append(today + (plan.days - trip.days - bool(today and not trip.is_counted)) * marched)
    if plan.distance and a_day:
        ends.append(time_to_cover(plan.distance - trip.done, a_day / marched))
    if not ends or a_day == 0:
        return None
    if (needed := min(ends)) <= today:
        return now + needed
    whole_days, last = divmod(needed - today - 1, marched)
    return next_start(trip, now) + whole_days * DAY + last + 1
