"""What one question has worked out so far, for all its plans and all its plays."""

from typing import Any

from chevet.core.model.state import Table
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.chain import MOST_STATES, Chain
from chevet.odds.alone.instants import Setting
from chevet.odds.alone.states import Statuses
from chevet.odds.budget import Budget
from chevet.odds.shares import DieCache
from chevet.odds.together.blanks import Blanks
from chevet.odds.together.steps import Steps


class Cache:
    def __init__(self, game: Ruleset[Any]) -> None:
        self.game, self.budget = game, Budget()
        self.statuses, self._dice = Statuses(game), DieCache(self.budget)
        self.blanks = Blanks(self.statuses)
        self.steps = Steps(game, self.blanks, self._dice, self.budget)
        self._chains: dict[Setting, Chain] = {}

    def chain(self, setting: Setting) -> Chain:
        # One that has grown large starts afresh, so that the next interval of time has room.
        if setting not in self._chains or self._chains[setting].size() > MOST_STATES // 2:
            rules = self.game.rules(Table(setting.house_rules))
            self._chains[setting] = Chain(self.game, rules, setting, self.statuses, self._dice, self.budget)
        return self._chains[setting]
