"""The party at a glance, in words, for terminal and screens. A player's is built from an allow-list."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.plans import AgendaEntry
from chevet.core.model.sheet import Field, Gauge
from chevet.core.model.state import (
    END,
    TURNS,
    Character,
    Condition,
    Fight,
    Ongoing,
    Remark,
    Roll,
    Table,
    World,
)
from chevet.core.model.who import is_sick
from chevet.core.notation.clock import TURN
from chevet.core.notation.dice import chance_between, dice_text
from chevet.core.play import agenda
from chevet.core.play.chance import Rolled
from chevet.effects.model.course import LIMIT, Course, courses
from chevet.effects.model.definition import TOXINS
from chevet.effects.play import describing
from chevet.effects.play.standing import number, standing
from chevet.effects.ruleset import Ruleset
from chevet.views.known import symptoms_of
from chevet.views.plans import Plans, describe, plans
from chevet.views.stops import Choice, Stopped, choice, stopped
from chevet.views.viewer import GM, Viewer, owns, visible_question, world_seen
from chevet.wording.words import Words

# These depend on what a remedy really was, or on care that a latent affliction prolongs.
_GM_ONLY_COMING = ("remedy-save", "rest")


class Tag(Struct, frozen=True):
    """A condition, hazard, toxin or effect. `remove` takes its `id`, which may be a topic of the rules."""

    id: str
    kind: str
    label: str
    time: str = ""
    secret: bool = False
    latent: bool = False


class Figure(Struct, frozen=True):
    id: str
    label: str
    value: int | float
    maximum: int | None = None


class OwnField(Struct, frozen=True):
    """One of the GM's own, with what effects add to it."""

    name: str
    value: int | str
    maximum: int | None = None
    secret: bool = False


class Influence(Struct, frozen=True):
    """A modifier, and where it comes from."""

    text: str
    source: str


class Owed(Struct, frozen=True):
    number: int
    label: str
    pv: int
    treated: bool


class Card(Struct, frozen=True, kw_only=True):
    name: str
    npc: bool
    dead: bool
    down: bool
    his_turn: bool
    tags: list[Tag]
    pv: int | None = None
    pv_max: int | None = None
    absorbs: int = 0  # temporary PV
    can_act: bool = True
    manual: bool = False
    gauges: list[Figure] = []  # the numbers chosen for the cards and, for an NPC, for his row
    fields: list[OwnField] = []
    symptoms: list[str] = []
    modifiers: list[Influence] = []
    notes: list[str] = []
    offers: list[Choice] = []
    wounds: list[Figure] = []  # PV lost, by kind
    sources: list[Owed] = []
    remarks: list[Remark] = []  # the GM's notes
    offstage: bool = False
    isolated: bool = False
    sick: bool = False


class Coming(Struct, frozen=True):
    time: int
    who: str
    kind: str
    id: str
    text: str
    when: str
    secret: bool = False
    number: int = 0  # of an entry of the agenda, which has no `who`
    line: str = ""  # that entry's commands, as the GM would type them


class Question(Struct, frozen=True):
    who: str
    text: str
    dice: str
    low: int
    high: int
    is_test: bool
    need: str
    by_gm: bool
    chance: float | None


class Board(Struct, frozen=True):
    game: str
    now: int
    clock: str
    combat: Fight | None
    question: Question | None
    cards: list[Card]
    coming: list[Coming]
    remainder: int = 0
    queue: tuple[int, ...] = ()
    plans: Plans | None = None
    stop: Stopped | None = None


Wording = tuple[str, str, str]  # of an entry of the agenda: its kind, its sentence and its line


class CardCache:
    """Keeps each character's card and coming events, so that a hit on one does not redraw a crowd."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, tuple[Card, list[Coming]]]] = {}
        self._agenda: dict[str, tuple[Table, dict[int, tuple[AgendaEntry, Wording]]]] = {}

    def agenda(self, game: Ruleset, world: World, words: Words) -> list[Coming]:
        """An entry is worded again once it changes, or the table does in more than its dice and turns."""
        table = replace(world.table, agenda=(), combat=None, queue=(), draws=0, secret_draws=0)
        before, kept = self._agenda.get(words.language, (None, {}))
        kept, worded, found = kept if before == table else {}, {}, []
        for entry in agenda.listed(world.table):
            same, wording = kept.get(entry.number, (None, None))
            # A journey's entry tells how far its travellers are.
            if wording is None or same != entry or entry.trip:
                wording = (*describe(game, world, entry, words), words.lines(entry.commands))
            worded[entry.number], (kind, text, line) = (entry, wording), wording
            when = words.say("time.in", seconds=entry.due - world.now)
            found.append(Coming(entry.due, "", kind, "agenda", text, when, True, entry.number, line))
        self._agenda[words.language] = table, worded
        return found

    def draw(
        self, game: Ruleset, world: World, words: Words, viewer: Viewer
    ) -> list[tuple[Card, list[Coming]]]:
        drawn, combat, is_gm = [], world.table.combat, viewer is GM
        settings = (game.rules(world.table), world.table.on_cards, world.table.on_rows)
        for character in world.characters:
            key = (character.id, is_gm, owns(viewer, character), words.language)
            # The card of someone who has fallen offers the others' help.
            others = world.characters if is_gm and character.down and not character.dead else None
            his_turn = bool(combat and combat.turn == character.name)
            source, kept = (character, world.now, settings, his_turn, others), self._kept.get(key)
            if kept is None or kept[0] != source:
                kept = self._kept[key] = source, portrait(game, world, character, words, viewer)
            drawn.append(kept[1])
        return drawn


def portrait(
    game: Ruleset, world: World, character: Character, words: Words, viewer: Viewer
) -> tuple[Card, list[Coming]]:
    """`world` is as the viewer sees it."""
    card = _Portrait(game, world, character, words, viewer).card()
    return card, _in_brief(_coming_to(game, world, character, words, viewer))


def board(
    game: Ruleset, world: World, words: Words, viewer: Viewer, card_cache: CardCache | None = None
) -> Board:
    world = world_seen(world, viewer)
    roll, table = visible_question(world, viewer), world.table
    card_cache = card_cache or CardCache()
    drawn = card_cache.draw(game, world, words, viewer)
    planned = card_cache.agenda(game, world, words) if viewer is GM else []
    asked = question(roll, words, viewer) if roll else None
    shown = Board(
        world.game,
        world.now,
        clock(world, words),
        table.combat,
        asked,
        [card for card, _ in drawn],
        _soonest_first([item for _, items in drawn for item in items] + planned),
    )
    if viewer is not GM:
        return shown
    own_plans, stop = plans(game, world, words), stopped(game, world, words)
    return replace(shown, remainder=table.remainder, queue=table.queue, plans=own_plans, stop=stop)


def clock(world: World, words: Words) -> str:
    """To the second while turns are being counted."""
    is_ticking = any(timer.pace == TURNS for c in world.characters if not c.dead for timer in c.timers)
    return words.moment(world.now, exact=bool(world.table.combat) or is_ticking)


def roll_label(roll: Roll, words: Words) -> str:
    return words.say("roll", who=roll.who or words.say("roll.nobody"), what=roll.what, cause=roll.cause)


def rolled_label(rolled: Rolled, words: Words) -> str:
    value = words.name(rolled.value) if isinstance(rolled.value, str) else rolled.value
    return f"{roll_label(rolled.roll, words)}, {dice_text(rolled.roll.dice)} → {value}"


def question(roll: Roll, words: Words, viewer: Viewer) -> Question:
    (count, faces), need = roll.dice, ""
    if roll.need and (viewer is GM or not roll.need_hidden):
        need = (
            words.say("need.at-most", number=roll.need[1])
            if roll.need[0] == count
            else words.say("need.at-least", number=roll.need[0])
        )
    chance = chance_between(roll.dice, *roll.need) if roll.need and viewer is GM else None
    return Question(
        roll.who,
        roll_label(roll, words),
        dice_text(roll.dice),
        count,
        count * faces,
        roll.need is not None,
        need,
        roll.by_gm,
        chance,
    )


def coming(game: Ruleset, world: World, words: Words, viewer: Viewer) -> list[Coming]:
    """What the timers will bring, soonest first."""
    found = [item for one in world.characters for item in _coming_to(game, world, one, words, viewer)]
    return _soonest_first(found + (CardCache().agenda(game, world, words) if viewer is GM else []))


def _coming_to(
    game: Ruleset, world: World, character: Character, words: Words, viewer: Viewer
) -> list[Coming]:
    if character.dead or not owns(viewer, character):
        return []
    rules, found = game.rules(world.table), []
    effects = {effect.slot: effect for effect in character.effects}
    waits = [(t.due - world.now, t) for t in character.timers] + [
        (t.due * TURN, t) for t in character.turn_timers
    ]
    for wait, timer in waits:
        effect = effects[timer.slot]
        kind, secret = game.coming(character, effect, timer.tag, rules), not effect.is_public
        if isinstance(effect, Condition) and _is_outlasted(character, effect, wait, world.now, viewer):
            continue
        if kind and (viewer is GM or kind not in _GM_ONLY_COMING):
            text = words.say(f"coming.{kind}", cause=effect.label)
            when = (
                words.say("time.in", seconds=wait, turns=timer.pace == TURNS)
                if wait
                else words.say("time.this-turn" if character.fighting else "time.now")
            )
            found.append(Coming(world.now + wait, character.name, kind, effect.id, text, when, secret))
    return found


def _is_outlasted(character: Character, giving: Condition, wait: int, now: int, viewer: Viewer) -> bool:
    """Something else will still hold the condition when this giving of it runs out."""
    for other in character.effects:
        if giving.id in other.holds and other.kind != "condition" and (viewer is GM or other.is_public):
            ends = (character.seconds_left(other, tag, now) for tag in _endings(other))
            left = min((end for end in ends if end is not None), default=None)
            if other is not giving and (left is None or (left, other.slot) > (wait, giving.slot)):
                return True
    return False


def _in_brief(items: list[Coming]) -> list[Coming]:
    """A save stands for the harm that is due with it."""
    saves = {(item.time, item.id) for item in items if item.kind == "save"}
    return [item for item in items if item.kind != "tick" or (item.time, item.id) not in saves]


def _soonest_first(found: list[Coming]) -> list[Coming]:
    return sorted(found, key=lambda item: item.time)


def _endings(effect: Ongoing) -> tuple[int, ...]:
    """The tags of the timers to count down. A hazard's next phase is not its end."""
    if isinstance(effect, Course) and effect.kind == "hazard" and not effect.current.latent:
        return (END, LIMIT) if effect.definition.ends_with(effect.phase) else (LIMIT,)
    return END, LIMIT


class _Portrait:
    def __init__(
        self, game: Ruleset, world: World, character: Character, words: Words, viewer: Viewer
    ) -> None:
        self.game, self.character, self.words, self.now = game, character, words, world.now
        self.table, self.rules = world.table, game.rules(world.table)
        self.is_gm, self.is_own = viewer is GM, owns(viewer, character)
        self.party = world.characters
        self.his_turn = bool(world.table.combat and world.table.combat.turn == character.name)
        if character.died_at is not None:
            self.now = character.died_at

    def card(self) -> Card:
        character, game, words = self.character, self.game, self.words
        seen: dict[str, Any] = {
            "name": character.name,
            "npc": character.npc,
            "dead": character.dead,
            "down": character.body.pv <= 0,
        }
        remarks = [remark for remark in character.remarks if self.is_gm or remark.public]
        seen |= {"his_turn": self.his_turn, "tags": self.tags(), "remarks": remarks}
        if self.is_gm or not character.npc:
            seen |= {"pv": character.body.pv, "pv_max": character.body.pv_max}
            seen["absorbs"] = sum(course.absorbs for course in courses(character))
        if self.is_own:
            helpers = self.party if self.is_gm and character.down else ()
            own, shared = (
                game.card(character, self.rules, self.his_turn, helpers),
                describing.card(character, self.rules),
            )
            offers = [] if character.dead else own.offers + shared.offers
            seen |= {
                "can_act": game.facts(character).get(
                    "can_act", not (character.down or standing(character).stopped_by)
                ),
                "manual": character.manual,
                "gauges": list(self.figures()),
                "fields": [self.own_field(field) for field in self.rules.own_fields],
                "symptoms": [words.name(text) for text in symptoms_of(character)],
                "modifiers": [
                    Influence(words.say(m.phrase, **m.params), words.name(m.source))
                    for m in own.modifiers + shared.modifiers
                    if self.is_gm or not m.secret
                ],
                "notes": [
                    words.say(n.phrase, source=n.source, **n.params)
                    for n in own.notes + shared.notes
                    if self.is_gm or not n.secret
                ],
                "offers": [
                    choice(o if self.is_gm else replace(o, chance=None), words)
                    for o in offers
                    if self.is_gm or not o.secret
                ],
            }
        if self.is_gm:
            seen |= {
                "offstage": character.offstage,
                "isolated": character.isolated,
                "sick": is_sick(character),
            }
            lost: dict[str, int] = {}
            for wound in character.body.wounds:
                lost[wound.kind] = lost.get(wound.kind, 0) + wound.amount
            seen["wounds"] = [Figure(kind, words.name(kind), amount) for kind, amount in lost.items()]
            seen["sources"] = [Owed(s.number, words.name(s.label), s.owed, s.treated) for s in own.treatable]
        return Card(**seen)

    def figures(self) -> Iterator[Figure]:
        """Those of his fields that show on a card, and have something to say."""
        character, table = self.character, self.table
        chosen = {*(table.on_cards or ()), *((character.npc and table.on_rows) or ())}
        for field in self.rules.sheet_fields:
            if not (field.id in chosen or (field.shown and table.on_cards is None)):
                continue
            label, stored = self.words.name(f"field.{field.id}"), character.sheet.get(field.id)
            if field.in_body:
                yield Figure(field.id, label, character.body.count(field.id))
            elif isinstance(stored, Gauge):
                yield from [Figure(field.id, label, *stored)] if stored.maximum else []
            elif (value := max(field.low, number(character, field.id))) != field.default or not field.shown:
                yield Figure(field.id, label, value)

    def own_field(self, field: Field) -> OwnField:
        stored = self.character.sheet[field.id]
        maximum = stored.maximum if isinstance(stored, Gauge) else None
        return OwnField(field.id, number(self.character, field.id), maximum, field.secret)

    def tags(self) -> list[Tag]:
        character, name = self.character, self.words.name
        tags = [
            Tag(course.id, course.kind, name(course.label), self.time_left(self.holders(course.id)))
            for course in sorted(courses(character, "condition"), key=lambda course: course.id)
        ]
        # Players see what an NPC faces, but not what he carries within him.
        within = (
            courses(character, *TOXINS) + courses(character, "effect")
            if self.is_gm or not character.npc
            else []
        )
        for course in courses(character, "hazard") + within:
            label, latent = name(course.label), course.current.latent
            time = self.time_left([course], "time.latent" if latent else "time.left")
            tags.append(
                Tag(
                    label if course.kind == "effect" else course.id,
                    course.kind,
                    label,
                    time,
                    course.secret,
                    latent,
                )
            )
        return tags

    def holders(self, condition: str) -> list[Ongoing]:
        return [e for e in self.character.effects if condition in e.holds and e.kind != "condition"]

    def time_left(self, effects: Sequence[Ongoing], phrase: str = "time.left") -> str:
        """Until the last of these effects ends; nothing if that is unknown, or not for this viewer."""
        if not self.is_own or not effects or (not self.is_gm and not all(e.is_public for e in effects)):
            return ""
        waits = []
        for effect in effects:
            ends = [
                wait
                for tag in _endings(effect)
                if (wait := self.character.seconds_left(effect, tag, self.now)) is not None
            ]
            if not ends:
                return ""
            waits.append((min(ends), effect.slot))
        wait, slot = max(waits)
        timers = self.character.timers + self.character.turn_timers
        in_turns = any(
            timer.slot == slot and timer.tag in (END, LIMIT) and timer.pace == TURNS for timer in timers
        )
        if not wait:
            return self.words.say("time.this-turn" if self.character.fighting else "time.now")
        return self.words.say(phrase, seconds=wait, turns=in_turns)
