"""Steps that are played on a scratch copy of the table, so that each form sees the steps before it."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from chevet.core import engine, limits
from chevet.core.model.commands import Answer, Command
from chevet.core.model.plans import Stored
from chevet.core.play import kept
from chevet.core.refusal import Refusal
from chevet.open_campaign import OpenCampaign


class Rehearsal(Struct, frozen=True, forbid_unknown_fields=True):
    """`stand_ins` take the place of `@`."""

    steps: Annotated[list[Stored], Meta(max_length=limits.KEPT_COMMANDS)] = []
    stand_ins: list[str] = []


def rehearse(campaign: OpenCampaign, rehearsal: Rehearsal) -> tuple[OpenCampaign, dict[int, Refusal]]:
    """The scratch copy, and why a step could not be played, by its number: the table may have changed."""
    scratch, unplayed = campaign.scratch(), dict[int, Refusal]()
    try:
        commands = kept.load(campaign.game, rehearsal.steps)
    except msgspec.ValidationError as error:
        raise Refusal("bad-request", detail=str(error)) from None
    for number, command in enumerate(commands, 1):
        try:
            play_step(scratch, command, rehearsal.stand_ins)
        except Refusal as problem:
            unplayed[number] = problem
    return scratch, unplayed


def play_step(scratch: OpenCampaign, command: Command, stand_ins: Sequence[str]) -> None:
    """Failing stand-ins, the first hero who is on his feet is one. Nobody is asked for a die."""
    living = sorted((c for c in scratch.world().characters if not c.dead), key=lambda c: (c.npc, c.down))
    who = [c.name for c in living if c.name in stand_ins] or [c.name for c in living[:1]]
    scratch.do(kept.bind(scratch.game, [command], who)[0] if who else command)
    if scratch.world().pending:
        scratch.do(Answer(engine.ROLL_THE_REST))
