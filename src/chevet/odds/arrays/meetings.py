"""An evening of an epidemic, in all the rows at once."""

import numpy as np

from chevet.effects.verbs import epidemics
from chevet.odds.arrays.characters import Characters
from chevet.odds.arrays.nodes import Indices, Mask
from chevet.odds.arrays.rows import Rows
from chevet.odds.budget import Budget
from chevet.odds.together.tasks import Meetings
from chevet.odds.together.trial import Board

_TOSS_COST, _ROW_COST = 14, 0.03


def exposed(
    characters: Characters, rows: Indices, board: Board, task: Meetings
) -> tuple[Indices, list[str], Mask]:
    """The rows, the members, and which of those meet a carrier in each row."""
    disease = task.epidemic.id
    ids, present = characters.named(rows, board, task.epidemic.among)
    if not ids:
        return rows, ids, present
    characters.need(ids)
    nodes = characters.rows.cells.nodes[rows][:, [characters.columns[id] for id in ids]]
    present &= characters.answers((epidemics.mingles, ())).holds(nodes)
    parts = characters.answers((epidemics.part, (disease,))).holds(nodes)
    has_had = characters.nodes.ask(
        (exposed, disease), lambda state: disease in state.status.background.had
    ).holds(nodes)
    may_catch = present & parts[..., 1] & ~has_had & ~np.array([id in task.over_it for id in ids])
    carriers, others = (present & parts[..., 0]).sum(axis=1), present.sum(axis=1) - 1
    contacts = np.minimum(epidemics.contacts_of(task.epidemic), others)
    characters.budget.spend(_ROW_COST * nodes.size)
    rows, met = _met(
        characters.rows, characters.budget, rows, may_catch, np.stack((carriers, contacts, others), axis=1)
    )
    return rows, ids, met


def _met(
    all_rows: Rows, budget: Budget, rows: Indices, watched: Mask, sizes: Indices
) -> tuple[Indices, Mask]:
    """Those of the `watched` who are picked, when each carrier picks his contacts among the others.

    A pick can fall on anyone whom that carrier has not picked yet, which includes all who are still unmet. So
    it is enough to count the unmet from pick to pick, and then to choose who they are.
    """
    (carriers, contacts, others), origins = sizes.T, np.arange(len(rows))
    picks, unmet = carriers * contacts, watched.sum(axis=1) * ((contacts < others) | (carriers == 0))
    pick = 0
    while (goes_on := (pick < picks[origins]) & (unmet > 0)).any():
        budget.spend(_TOSS_COST + _ROW_COST * len(rows))
        choices = np.maximum(1, others - pick % np.maximum(1, contacts))[origins]
        rows, sources, is_new = all_rows.toss(rows, goes_on * unmet / choices)
        origins, unmet, pick = origins[sources], unmet[sources] - is_new, pick + 1
    met = watched[origins]
    left = met.sum(axis=1)
    for column in np.flatnonzero(met[unmet < left].any(axis=0)).tolist() if (unmet < left).any() else ():
        budget.spend(_TOSS_COST + _ROW_COST * len(rows))
        rows, sources, is_spared = all_rows.toss(rows, met[:, column] * unmet / np.maximum(1, left))
        met = met[sources]
        left, unmet = left[sources] - met[:, column], unmet[sources] - is_spared
        met[:, column] &= ~is_spared
    met[unmet > 0] = False  # where nobody is met, some columns were passed over
    return rows, met
