"""The exact future of characters who stay independent: five cost five times one, and not their product.

Each has his own distribution. The table has one future, so a task for several must go the same way whatever
their states. If it does not, or if it rolls a die, `Tied` is raised.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.commands import Command
from chevet.core.notation.clock import DAY
from chevet.core.play import kept
from chevet.core.play.dispatch import Cue
from chevet.core.play.run import Task
from chevet.core.play.timeline import RunClock
from chevet.core.refusal import Refusal
from chevet.odds.alone.states import Distribution, State
from chevet.odds.alone.tally import DEAD, History
from chevet.odds.alone.walk import Walk
from chevet.odds.budget import Tied, Work
from chevet.odds.cache import Cache
from chevet.odds.case import Case, Record
from chevet.odds.dice import Die
from chevet.odds.together import solo, tasks
from chevet.odds.together.solo import NewHelper, NotSolo, Outcome, Solo
from chevet.odds.together.tasks import Begin, Each, End, Meetings, PlanOver, Refused
from chevet.odds.together.trial import Board, Boards, NotFollowed, Question, Reader, Trial, answer_for_anyone

T = TypeVar("T")
_WALK_COST, _MEMBER_COST, _ANSWER_COST = 40, 3, 4


class _Member(Struct, eq=False):
    """A character at a time. Copies of a model share one, for as long as they fare alike."""

    time: int
    played: Distribution  # as in play, which is how others find him
    counted: Distribution  # the same, but for the fallen, who stay as they fell
    answers: dict[Question, Any] = {}


class Independent(Reader):
    def __init__(self, case: Case, cache: Cache) -> None:
        self._case, self.cache, self.now, self._points = case, cache, case.world.now, case.points()
        self._to_come = kept.foreseeable(case.game, case.world.table, case.commands)
        self._boards = Boards(cache, cache.agenda(case.world.table, self._to_come))
        self._board, self._followed = self._boards.first(case.world), case.followed()
        states = {c.id: cache.statuses.state_of(c, self.now) for c in case.world.characters}
        shared = {state: self._certain(state) for state in states.values()}
        self._members = {id: shared[state] for id, state in states.items()}
        self._histories = {id: History() for id in case.subjects}
        # Only the plan can get up those who are down at the start.
        self._may_rise = {character.id for character in case.world.characters if character.down}
        self._tasks = tasks.of_plan(case)[::-1]
        self._saved: tuple[Board, dict[str, _Member]] | None = None
        self._entry = 0

    def run(self) -> Work[Record]:
        while self._tasks:
            command = (task := self._tasks.pop()).command
            if type(command) is Begin:
                self._saved, self._entry = (self._board, self._members.copy()), command.entry
            elif type(command) is PlanOver:
                names = [name for id, name in self._board.roster if id in self._histories]
                self._push(tasks.after_plan(self._case, names, in_combat=bool(self._board.table.combat)))
                self._may_rise = set()
            elif type(command) is RunClock:
                yield from self._run_clock(command)
            elif type(command) is Meetings:
                states = (state for member in set(self._members.values()) for state in member.played)
                if any(e.id == command.epidemic.id for s in states for e in s.status.effects) or any(
                    s.status.background.had for member in self._members.values() for s in member.played
                ):
                    raise Tied
            elif type(command) is Refused:
                self._go_back(Refusal(command.code, **command.params))
            elif type(command) is not End:
                yield from self._play(task)
            if self.cache.budget.ends_slice():
                yield
        return Record(list(self._histories.values()))

    def _certain(self, state: State) -> _Member:
        return _Member(self.now, distribution := {state: 1.0}, distribution)

    def _push(self, followers: list[Task]) -> None:
        self._tasks += followers[::-1]

    def _go_back(self, refusal: Refusal) -> None:
        """A refused command changes nothing, unless it has already run the clock."""
        while type(end := self._tasks.pop().command) is not End:
            pass
        if end.number != tasks.UNPLANNED:
            raise refusal
        self._board, self._members = self._saved or (self._board, self._members)

    def _play(self, task: Task) -> Work[None]:
        """Restart whenever one more character proves to matter. After a few restarts, follow them all."""
        for attempt in range(len(self._members) + solo.MOST_HELPERS + 2):
            try:
                if type(task.command) is Each:
                    return (yield from self._play_each(task.command))
                return (yield from self._play_for_all(task))
            except NotFollowed as needed:
                self._followed.update(needed.ids if attempt < 3 else self._members)
                yield from self._walk(self._followed, self.now)
            except NewHelper:
                pass

    def _play_for_all(self, task: Task) -> Work[None]:
        trial = Trial(self._boards, self._board, self.now, self, self._entry)
        try:
            followers = trial.play(task)
        except Refusal as refusal:
            return self._go_back(refusal)
        board = trial.board()
        if board.rules is not self._board.rules:
            yield from self._walk(self._members, self.now)
        for id, state in trial.changes():
            member = self._members.get(id) or self._certain(state)
            self._members[id] = self._changed(
                id, member, dict.fromkeys(member.played, Die([(state, ())], [1]))
            )
        for id in dict(self._board.roster).keys() - dict(board.roster) if board is not self._board else ():
            left = {replace(state, timers=()): share for state, share in self._members[id].counted.items()}
            self._members[id] = _Member(self.now, left, left)
        self._board = board
        return self._push(tasks.gathered(self.cache.game, followers))

    def _play_each(self, each: Each) -> Work[None]:
        job, names = Solo(self._boards, self._board, each), dict(self._board.roster)
        changed, shared, followers, is_accepted = (
            dict[str, _Member](),
            dict[object, _Member](),
            list[Task](),
            False,
        )
        try:
            targets = self._targets(each)
            for place, (id, states) in enumerate(targets.items()):
                member = self._member(id)
                if (key := (member, len(states), id in job.helpers, self._is_frozen(id))) not in shared or (
                    len(states) < len(member.played)
                ):
                    helpers = {other: self.state(other) for other in job.helpers if other != id}
                    dice: dict[State, Die] = {}
                    for state in states:
                        own = {other: helpers.get(other, state) for other in job.helpers}
                        if die := (yield from job.outcomes(id, state, own, self.now % DAY)):
                            dice[state] = die
                    shared[key], is_accepted = self._changed(id, member, dice), is_accepted or bool(dice)
                    followers = _common_followers(member.played, dice, names[id])
                changed[id] = shared[key]
                if followers or id in job.helpers:
                    if others := [(other, states) for other, states in targets.items()][place + 1 :]:
                        if any(len(states) < len(self._members[other].played) for other, states in others):
                            raise Tied
                        later = replace(
                            each, names=tuple([names[other] for other, _ in others]), who=(), whole=None
                        )
                        followers.append(Task(later))
                    break
            if each.whole and not is_accepted and type(each.whole) is not Cue and not followers:
                raise NotSolo  # so that it is refused in its own words
        except NotSolo:
            return self._push(each.one_by_one())
        self._members |= changed
        return self._push(tasks.gathered(self.cache.game, followers))

    def _targets(self, each: Each) -> dict[str, list[State]]:
        """The task's targets, each with the states in which he is a target."""
        ids = {name: id for id, name in self._board.roster}
        if not each.whole:
            return {ids[name]: list(self._member(ids[name]).played) for name in each.names if name in ids}
        found, order = defaultdict(list), dict[str, None]()
        for id in ids.values():
            member = self._member(id, is_timeless=not solo.changes_with_time(each.who))
            self.cache.budget.spent += _ANSWER_COST * len(member.played)
            for state in member.played:
                groups = answer_for_anyone(state, solo.groups_of, ())
                if id in (named := solo.named(self._boards, self._board, each.who, groups, state)):
                    found[id].append(state)
                    order |= named if id not in order else {}
        return {id: found[id] for id in order if id in found}

    def _is_frozen(self, id: str) -> bool:
        """Whether he is counted as he fell."""
        return id in self._histories and id not in self._may_rise

    def _changed(self, id: str, member: _Member, dice: dict[State, Die]) -> _Member:
        played = counted = _after(member.played, dice)
        self.cache.budget.spend(_MEMBER_COST * (len(member.played) + len(played)))
        if self._is_frozen(id) and _has_fallen(member.counted):
            counted = _after(member.counted, {state: die for state, die in dice.items() if state.body.pv > 0})
        return _Member(self.now, played, counted)

    def _run_clock(self, clock: RunClock) -> Work[None]:
        """Up to the next entry of the agenda, or to the end of this clock."""
        due, horizon, self._saved = self._case.next_entry(self._board.table), self._case.horizon, None
        if (stop := min(due, clock.until)) > horizon:
            self._tasks, self._to_come = [], []
            yield from self._walk(self._case.followed(), horizon, is_last=True)
            return
        if not self._tasks:  # the plan is over
            self._to_come = kept.foreseeable(self.cache.game, self._board.table, ())
        yield from self._walk(self._followed, stop)
        self.now = stop
        if due == stop:
            self._board, followers = self._boards.first_entry(self._board)
            self._push([*followers, Task(clock)])

    def _walk(self, ids: Iterable[str], end: int, *, is_last: bool = False) -> Work[None]:
        walked: dict[object, tuple[_Member, History]] = {}
        for id in sorted(self._members.keys() & ids):
            member, history = self._members[id], self._histories.get(id)
            if (
                member.time == end
                and not is_last
                and not any(s.timers[:1] and s.timers[0].due <= 0 for s in member.played)
            ):
                continue
            if (key := (member, history is not None, self._is_frozen(id))) not in walked:
                walked[key] = yield from self._walk_one(id, member, end, is_last)
            self._members[id], more = walked[key]
            self.cache.budget.spend(_MEMBER_COST)
            if history:
                history.tallies += more.tallies
                history.statuses, history.bodies = more.statuses, more.bodies
                for time, change in more.fit_changes.items():
                    history.fit_changes[time] += change

    def _walk_one(self, id: str, member: _Member, end: int, is_last: bool) -> Work[tuple[_Member, History]]:
        cache, is_subject, all_points = self.cache, id in self._histories, self._points
        points = all_points[bisect_left(all_points, member.time) : bisect_left(all_points, end + is_last)]
        to_come: list[Command] = self._to_come
        agenda = replace(self._boards.agenda, has_entries=bool(to_come))
        statuses = {state.status for state in member.played}
        chain = cache.chain(statuses, self._board.rules, to_come, agenda, self._case.act and is_subject)
        cache.budget.spend(_WALK_COST)
        follows = id in self._may_rise or not (is_subject or is_last)
        walk = Walk(chain, end, points if is_subject else (), follows_fallen=follows)
        played = counted = yield from walk.run(member.counted, member.time, is_last=is_last)
        if is_subject and not follows and (cache.can_kill if is_last else _has_fallen(counted)):
            on = Walk(chain, end, points, follows_fallen=True)
            played = yield from on.run(member.played, member.time, is_last=is_last)
            deaths = [tally[DEAD] for tally in on.history.tallies]
        else:
            deaths = [sum(share for s, share in member.played.items() if s.status.is_dead)] * len(points)
        if not follows and any(deaths):
            tallies = zip(walk.history.tallies, deaths, strict=False)
            walk.history.tallies = [[*tally[:DEAD], dead, *tally[DEAD + 1 :]] for tally, dead in tallies]
        return _Member(end, played, counted), walk.history

    def _member(self, id: str, is_timeless: bool = False) -> _Member:
        if self._members[id].time < self.now and not is_timeless:
            raise NotFollowed(id)
        return self._members[id]

    def roll(self, die: Die) -> Any:
        return die.values[_only([way for way, _ in die.possible])]

    def state(self, id: str) -> State:
        return _only(self._member(id).played)

    def answer(self, id: str, question: Question, is_timeless: bool) -> Any:
        member = self._member(id, is_timeless)
        if question not in member.answers:
            self.cache.budget.spent += _ANSWER_COST * len(member.played)
            member.answers[question] = _only({answer_for_anyone(state, *question) for state in member.played})
        return member.answers[question]

    def personal_answer(self, id: str, ask: Callable[[State], T]) -> T:
        answers = [ask(state) for state in self._member(id).played]
        self.cache.budget.spent += _ANSWER_COST * len(answers)
        _only({answer.code if isinstance(answer, Refusal) else answer for answer in answers})
        return answers[0]


def _only(ways: Iterable[T]) -> T:
    first, *others = ways
    if others:
        raise Tied
    return first


def _has_fallen(distribution: Distribution) -> bool:
    return any(state.body.pv <= 0 for state in distribution)


def _after(distribution: Distribution, dice: dict[State, Die]) -> Distribution:
    after: Distribution = defaultdict(float)
    for state, share in distribution.items():
        die = dice.get(state)
        for (reached, _), chance in zip(die.values, die.chances, strict=True) if die else [((state, ()), 1)]:
            after[reached] += share * chance
    return after


def _common_followers(distribution: Distribution, dice: dict[State, Die], name: str) -> list[Task]:
    outcomes: list[Outcome] = [o for s in distribution for o in (dice[s].values if s in dice else [(s, ())])]
    _only({tasks.encode(followers) for _, followers in outcomes})
    return list(tasks.renamed(outcomes[0][1], name))
