"""What one question has worked out so far, for all its plans and all its plays."""

from collections.abc import Collection, Sequence
from typing import Any

from chevet.core.model.commands import Command
from chevet.core.model.state import Table
from chevet.core.play import kept
from chevet.core.seam.rules import Rules
from chevet.effects.model.commands import Epidemic
from chevet.effects.model.course import Course
from chevet.effects.model.definition import Definition, Die
from chevet.odds.alone.chain import MOST_STATES, Chain
from chevet.odds.alone.instants import Agenda, Setting
from chevet.odds.alone.states import Status, Statuses
from chevet.odds.budget import Budget
from chevet.odds.case import Case
from chevet.odds.dice import DieCache


class Cache:
    def __init__(self, cases: Sequence[Case]) -> None:
        self.game, self.budget = cases[0].game, Budget()
        game, world = self.game, cases[0].world
        to_come = kept.foreseeable(
            game, world.table, [command for case in cases for command in case.commands]
        )
        sources_matter = game.body_classes((), game.rules(world.table), to_come).keeps_sources
        self.statuses, self.dice = Statuses(game, counts_origins=sources_matter), DieCache(self.budget)
        borne = [e.entry for c in world.characters for e in c.effects if isinstance(e, Course)]
        # Unless something can kill them, the fallen need not be played any further.
        self.can_kill = any(_can_kill(entry.value) for entry in (*world.table.homebrew, *borne))
        self.listed: dict[object, Any] = {}  # the outcomes of tasks for one character
        self.contexts: dict[object, int] = {}
        self._chains: dict[Setting, Chain] = {}

    def agenda(self, table: Table, to_come: Sequence[Command]) -> Agenda:
        catalogue, words = self.game.catalogue(table), [c.id for c in to_come if isinstance(c, Epidemic)]
        ids = [word if word in catalogue else self.game.choose("disease", word, table) for word in words]
        return Agenda(bool(to_come), frozenset(ids))

    def chain(
        self,
        statuses: Collection[Status],
        rules: Rules,
        to_come: Sequence[Command],
        agenda: Agenda,
        act: bool,
    ) -> Chain:
        """For a character who may have any of these statuses."""
        # Once they have grown large they start afresh, so that what comes next has room.
        if sum(chain.size() for chain in self._chains.values()) > MOST_STATES // 4:
            self._chains, self.listed = {}, {}
        setting = Setting(rules, self.game.body_classes(statuses, rules, to_come), act, agenda, self.can_kill)
        if setting not in self._chains:
            self._chains[setting] = Chain(self.game, rules, setting, self.statuses, self.dice, self.budget)
        return self._chains[setting]


def _can_kill(definition: Definition) -> bool:
    return any(isinstance(step, Die) for step in definition.steps())
