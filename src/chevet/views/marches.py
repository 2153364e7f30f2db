"""Days of march in a summary: each under the day on which it began, and those of one row as one."""

from collections import Counter

from msgspec.structs import replace

from chevet.views.story import Seen

_KINDS = ("marched-far", "marched-long", "marched-not")


def by_day_of_march(seen: list[Seen]) -> list[Seen]:
    """A night march is told when it ends, which is the next day."""
    dated = [
        (replace(event, time=max(event.params["began"], seen[0][0].time)), reading)
        if event.name in _KINDS
        else (event, reading)
        for event, reading in seen
    ]
    return sorted(dated, key=lambda item: item[0].time)


def added_up(seen: list[Seen]) -> list[Seen]:
    alike: dict[tuple[str, int], list[Seen]] = {}
    for item in seen:
        if item[0].name in _KINDS:
            alike.setdefault((item[0].name, item[0].params["number"]), []).append(item)
    sums = {id(days[0]): _sum(days) for days in alike.values()}
    return [sums.get(id(item), item) for item in seen if item[0].name not in _KINDS or id(item) in sums]


def _sum(days: list[Seen]) -> Seen:
    (first, reading), each = days[0], [event.params for event, _ in days]
    lost = Counter[str]()
    for why, its in (pair for day in each for pair in day["lost"]):
        lost[why] += its["seconds"]
    numbers = dict.fromkeys(str(day["day"]) for day in (each[0], each[-1]))
    totals = {key: sum(day[key] for day in each) for key in ("distance", "seconds")}
    reasons = [[why, {"seconds": seconds}] for why, seconds in lost.items()]
    params = first.params | totals | {"day": "–".join(numbers), "count": len(numbers), "lost": reasons}
    return replace(first, params=params | {"last_time": days[-1][0].time}), reading
