"""The engine of play on whole worlds, with none of the prognosis's code: on every die, or real ones."""

from collections import defaultdict

import msgspec
from msgspec.structs import replace

from chevet import Refusal
from chevet.commands import Advance, Combat
from chevet.core.notation.dice import sum_weights
from chevet.core.play.chance import Chance, TableDice
from chevet.core.play.dispatch import handle
from chevet.core.play.run import Run, Task
from chevet.effects.model.definition import Affliction

encode = msgspec.msgpack.Encoder(enc_hook=hash).encode


class TooManyOutcomes(Exception):
    pass


class EveryDie(Chance):
    """Each run follows the last one's dice, but for its last choice."""

    def __init__(self):
        self.trail, self.depth, self.weight = [], 0, 1.0

    def choose(self, options):
        if self.depth == len(self.trail):
            self.trail.append(options())
        value, chance = self.trail[self.depth][-1]
        self.depth, self.weight = self.depth + 1, self.weight * chance
        return value

    def draw(self, cup, roll, grader):
        def options():
            alike = {}
            for face, chance in enumerate(sum_weights(roll.dice), roll.dice[0]):
                alike.setdefault(grader(face) if grader else face, [face, 0.0])[1] += chance
            return list(alike.values())

        return self.choose(options)

    def pick(self, key, among, count):
        left = list(range(among))
        return [
            left.pop(self.choose(lambda: [(at, 1 / len(left)) for at in range(len(left))]))
            for _ in range(count)
        ]

    def again(self):
        self.depth, self.weight = 0, 1.0
        while self.trail and len(self.trail[-1]) == 1:
            self.trail.pop()
        return bool(self.trail and self.trail[-1].pop())


class Forecast(Run):
    """Play under the prognosis's one assumption of its own: the fallen stay as they fell."""

    def commit(self):
        fallen = {name: actor.was for name, actor in self.actors.items() if actor.was.down}
        touched = list(self.actors)
        super().commit()
        for name in touched:
            character = self.characters[name]
            if name in fallen and not fallen[name].timers:
                self.characters[name] = fallen[name]
            elif character.down and not (character.timers and character.timers[0][0] <= self.now):
                self.characters[name] = replace(character, timers=())
            elif self.game.out_by(character):
                self.was_out |= {character.id}


def play(game, state, command, dice):
    """A state is a world, and the ids of those who have been out of action."""
    run = Forecast(game, state[0], dice, [Task(command)])
    run.was_out = state[1]
    try:
        while run.tasks:
            run.step(handle)
    except Refusal:
        return state
    characters = tuple(replace(c, fell_at=None) for c in run.characters.values())
    return replace(run.world(), characters=characters), run.was_out


def beginning(game, world, commands):
    was_out = frozenset(c.id for c in world.characters if game.out_by(c))
    return (world, was_out), [*[Combat("end")] * bool(world.table.combat), *commands]


def skip(seconds):
    return Advance(f"{seconds}s", through=True)


def enumerate_plainly(game, world, commands, horizon, piece, most_runs):
    """Each state at the horizon, with its chance. Equal worlds merge after each piece of time."""
    start, commands = beginning(game, world, commands)
    states = [(start, 1.0)]
    while commands or states[0][0][0].now < horizon:
        command = commands.pop(0) if commands else skip(min(piece, horizon - states[0][0][0].now))
        known, chances = {}, defaultdict(float)
        for state, chance in states:
            dice = EveryDie()
            while True:
                after = play(game, state, command, dice)
                known[key := (encode(after[0]), after[1])] = after
                chances[key] += chance * dice.weight
                if (most_runs := most_runs - 1) < 0:
                    raise TooManyOutcomes
                if not dice.again():
                    break
        states = [(known[key], chance) for key, chance in chances.items()]
    return states


def play_for_real(game, world, commands, horizon, plays):
    states = []
    for seed in range(plays):
        state, to_play = beginning(game, replace(world, seed=seed), commands)
        for command in to_play:
            state = play(game, state, command, TableDice())
        states.append((play(game, state, skip(horizon - state[0].now), TableDice()), 1 / plays))
    return states


def expected(game, states, names):
    """The mean of each figure of a prognosis, by character and for the group."""
    means = defaultdict(float)
    for (world, was_out), chance in states:
        rows = {c.name: _figures(game, c, was_out) for c in world.characters if c.name in names}
        for name, row in rows.items():
            for figure, value in row.items():
                means[name, figure] += chance * value
        for figure, state in (("any_down", "down"), ("any_out", "ever_out")):
            means["group", figure] += chance * any(row[state] for row in rows.values())
        means["group", "all_fit"] += chance * all(row["fit"] for row in rows.values())
    return means


def _figures(game, character, was_out):
    down, burdens = character.down, {name: getattr(character.body, name) for name in game.burdens}
    clear = not down and not any(isinstance(effect, Affliction) for effect in character.effects)
    return {
        "down": down,
        "out": down or bool(game.out_by(character)),
        "ever_out": down or character.id in was_out,
        "clear": clear,
        "fit": clear and not character.body.wounds and not any(burdens.values()),
        "pv": max(0, character.body.pv),
        **burdens,
    }
