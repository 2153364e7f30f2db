"""The engine of play on whole worlds, with none of the prognosis's code: on every die, or real ones."""

from collections import defaultdict

import msgspec
from msgspec.structs import replace

from chevet import Refusal
from chevet.commands import Advance, Combat
from chevet.core.model.state import TURNS
from chevet.core.model.who import is_sick
from chevet.core.notation.clock import MINUTE
from chevet.core.notation.dice import sum_weights
from chevet.core.play.chance import Chance, TableDice
from chevet.core.play.dispatch import handle
from chevet.core.play.run import Run, Task
from chevet.effects.model.definition import TOXINS
from chevet.effects.play.standing import standing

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
    """Real play, which also notes who has been out of action, and how each stood when he first fell."""

    def commit(self):
        touched = list(self.actors)
        super().commit()
        for character in map(self.characters.get, touched):
            # Or he would bleed for weeks, turn by turn.
            if character.down and self.now - (character.fell_at or 0) > 10 * MINUTE:
                timers = tuple(timer for timer in character.timers if timer.pace != TURNS)
                self.characters[character.name] = replace(character, timers=timers)
            is_over = (due := self.waking_time(character.name)) is None or due > self.now
            if standing(character).out_by:
                self.was_out |= {character.id}
            if (character.dead or (character.down and is_over)) and character.id not in dict(self.fell):
                self.fell |= {(character.id, tuple(_figures(self.game, character, self.was_out).items()))}

    def as_one(self, command):
        noted = self.was_out, self.fell
        try:
            super().as_one(command)
        except Refusal:
            self.was_out, self.fell = noted
            raise


def play(game, state, command, dice):
    """A state is a world, the ids of those who have been out of action, and the figures of the fallen."""
    run = Forecast(game, state[0], dice, [Task(command)])
    _, run.was_out, run.fell = state
    try:
        while run.tasks:
            run.step(handle)
    except Refusal:
        return state
    characters = tuple(replace(c, fell_at=None) for c in run.characters.values())
    return replace(run.world(), characters=characters), run.was_out, run.fell


def beginning(game, world, commands):
    was_out = frozenset(c.id for c in world.characters if standing(c).out_by)
    return (world, was_out, frozenset()), [*[Combat("end")] * bool(world.table.combat), *commands]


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
                known[key := (encode(after[0]), *after[1:])] = after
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
    for (world, was_out, fell), chance in states:
        rows = {
            c.name: dict(dict(fell).get(c.id) or _figures(game, c, was_out)) | {"dead": c.dead}
            for c in world.characters
            if c.name in names
        }
        for name, row in rows.items():
            for figure, value in row.items():
                means[name, figure] += chance * value
        for figure, state in (("any_down", "down"), ("any_out", "ever_out")):
            means["group", figure] += chance * any(row[state] for row in rows.values())
        means["group", "all_fit"] += chance * all(row["fit"] for row in rows.values())
    return means


def _figures(game, character, was_out):
    down, burdens = (
        character.down or character.dead,
        {name: character.body.count(name) for name in game.burdens},
    )
    clear = not down and not any(effect.kind in TOXINS for effect in character.effects)
    return {
        "down": down,
        "out": down or bool(standing(character).out_by),
        "ever_out": down or character.id in was_out,
        "clear": clear,
        "fit": clear and not character.body.wounds and not any(burdens.values()),
        "sick": not down and is_sick(character),
        "pv": 0 if down else character.body.pv,
        **burdens,
    }
