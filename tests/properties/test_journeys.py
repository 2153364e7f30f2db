"""Random journeys, interrupted by every kind of verb, against a plain reckoning in steps of ten minutes."""

import random
from collections import Counter

import pytest

import chevet
from chevet.open_campaign import OpenCampaign
from chevet.views.state import public_state
from chevet.views.viewer import GM

STEP, HOUR, DAY = 600, 3600, 86400
OWN_TEMPERATURES = {"A": 20, "B": 12, "C": -3, "D": 30}
INTERRUPTIONS = [
    "rest {x} idle=40min meanwhile", "rest {x} sleep=8h meanwhile", "fight {x}", "set {x} dead=yes",
    "set {x} dead=no", "set {x} fatigue=11", "remove {x} extenue", "damage {x} 30", "heal {x} 30",
    "rename {x} {x}x", "dismiss {x}", "team T none", "team T {x},{y}", "halt {x}", "halt {x} temperature=7",
    "halt all sheltered", "depart {x}", "depart all", "journey {x} days=1 hours=2h", "journey {x} hours=5h",
    "journey {x},{y} distance=9km night=0", "effect {x} Boue move-3 for=3h", "cancel 2", "undo {x}",
    "move {x} normal for=20min meanwhile",
]  # fmt: skip


class Table:
    """Two campaigns: one takes each skip whole, and the other in pieces, between which we reckon."""

    def __init__(self, seed):
        self.whole, self.pieces = (OpenCampaign.create("guerre-astrale", seed=seed) for _ in range(2))
        self.done, self.hours, self.events = Counter(), 0, []

    def do(self, line):
        self.whole.do(line)
        self.events += self.pieces.do(line).events

    def skip(self, seconds):
        self.whole.do(f"advance {seconds}s through")
        while seconds:
            world = self.pieces.world()
            timers = [timer.due - world.now for character in world.characters for timer in character.timers]
            timers += [entry.due - world.now for entry in world.table.agenda]
            piece = min([seconds % STEP or STEP, *(left for left in timers if left > 0)])
            self.reckon(piece, f"advance {piece}s through")
            seconds -= piece
        assert self.whole.world() == self.pieces.world()

    def reckon(self, seconds, line):
        world, state = self.pieces.world(), self.state()
        characters = {character.name: character for character in world.characters}
        for journey in state["journeys"]:
            entry = next(entry for entry in world.table.agenda if entry.number == journey["number"])
            hours = int(entry.commands[0].get("hours", "8h")[:-1]) * HOUR
            if world.now < entry.trip.leaves or (world.now + 8 * HOUR - entry.trip.start) % DAY >= hours:
                continue
            walkers = [characters[name] for name in journey["who"]]
            walkers = [walker for walker in walkers if walker.id not in entry.trip.halted]
            sheets = [state["characters"][walker.name] for walker in walkers]
            is_busy = any(type(e).__name__ in ("Rest", "March") for w in walkers for e in w.effects)
            is_stuck = any(s["down"] or s["conditions"] for s in sheets) or any(w.fighting for w in walkers)
            speed = 0 if is_busy or is_stuck else min((sheet["move"] / 10 for sheet in sheets), default=0)
            left = (journey["distance"] or 1e9) - journey["done"]
            self.done[entry.number] += min(left, speed * seconds)
            self.hours += min(seconds, left / speed if speed else seconds)
        self.events += self.pieces.do(line).events
        for journey in self.state()["journeys"]:
            assert journey["done"] == pytest.approx(self.done[journey["number"]])

    def state(self):
        return public_state(self.pieces.game, self.pieces.world(), GM)

    def interrupt(self, line):
        verb, name, *_ = line.split()
        if verb == "fight":
            self.do(f"combat start {name}")
            self.whole.do("next round")
            self.reckon(10, "next round")
            self.do("combat end")
            self.skip(STEP - 10)
        elif verb == "undo":
            before = self.whole.world()
            self.whole.do("advance 3days through")
            self.whole.do("undo")
            assert self.whole.world() == before
        else:
            self.do(line)


@pytest.mark.parametrize("seed", range(25))
def test_a_journey_survives_whatever_happens_on_the_way(seed):
    pick, table = random.Random(seed), Table(seed)
    for name, temperature in OWN_TEMPERATURES.items():
        table.do(f"add {name} pv=30 robustesse=2 move={pick.choice([5, 10, 20])} temperature={temperature}")
    table.do("team T all")
    end, start = pick.choice(["days=2", "distance=36km"]), pick.choice(["", "start=22:00"])
    weather = pick.choice(["", "day=40 night=5", "day=50+1d6", "night=-30 sleep=8h"])
    table.do(f"journey {pick.choice(['T', 'all', 'party'])} {end} {start} {weather}")
    for _ in range(14):
        if not (names := list(table.state()["characters"])):
            break
        try:
            table.interrupt(pick.choice(INTERRUPTIONS).format(x=pick.choice(names), y=pick.choice(names)))
        except chevet.Refusal:
            continue
        table.skip(STEP * pick.choice([1, 3, 12, 40]))
    for journey in table.state()["journeys"]:
        table.do(f"cancel {journey['number']}")

    state, days = table.state(), [event.params for event in table.events if event.name.startswith("marched")]
    assert state["agenda"] == []
    for character in table.pieces.world().characters:
        assert character.sheet["temperature"] == OWN_TEMPERATURES[character.name[0]]
        assert "journey" not in [effect.id for effect in character.effects]
    assert sum(day["distance"] for day in days) == pytest.approx(sum(table.done.values()))
    accounted = sum(day["seconds"] + sum(its["seconds"] for _, its in day["lost"]) for day in days)
    assert accounted == pytest.approx(table.hours, abs=3)  # each arrival is rounded up to the second
