"""The party at a glance."""

from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from chevet.cli.output.charts import bar
from chevet.cli.output.terminal import Span, Terminal, assemble
from chevet.core.model.state import Fight, World
from chevet.core.play.kept import load_command
from chevet.effects.ruleset import Ruleset
from chevet.language.writer import write_line
from chevet.views.board import Board, Card, Choice, Question, Tag, board
from chevet.views.state import public_state
from chevet.views.viewer import GM, find_viewer

_BAR_WIDTH = 10
_WIDEST_NAME = 20
_MOST_COMING = 5


def show_state(
    terminal: Terminal,
    game: Ruleset[Any],
    world: World,
    name: str | None,
    *,
    json: bool = False,
    how: str = "question.how",
) -> None:
    viewer = find_viewer(world, name)
    if json:
        terminal.json(public_state(game, world, viewer))
        return
    party = board(game, world, terminal.words, viewer)
    terminal.line((terminal.words.name(f"game.{party.game}"), "bold"), f" — {party.clock}")
    if party.combat:
        _show_combat(terminal, party.combat)
    terminal.line()
    if not party.cards:
        terminal.line(terminal.say("party.empty" if viewer is GM else "party.nobody"), margin="  ")
    name_width = min(_WIDEST_NAME, max((cell_len(card.name) for card in party.cards), default=0))
    pv_width = max((len(_pv(terminal, card)) for card in party.cards), default=0)
    for card in party.cards:
        _show_card(terminal, game, card, name_width, pv_width)
    _show_table(terminal, party)
    if party.question:
        terminal.line()
        show_question(terminal, party.question, how if viewer is GM else None)


def show_question(terminal: Terminal, question: Question, how: str | None) -> None:
    text = terminal.say("question", text=question.text, dice=question.dice)
    if question.need:
        text += terminal.say("question.need", need=question.need)
    if question.chance is not None:
        text += f" ({terminal.words.percent(question.chance)})"
    terminal.line((f"{text}.", "bold yellow"), margin=("? ", "bold yellow"))
    if how:
        terminal.line((terminal.say(how, low=question.low, high=question.high), "dim"), margin="  ")


def _show_combat(terminal: Terminal, combat: Fight) -> None:
    order = ", ".join(f"▸{name}" if name == combat.turn else name for name in combat.order)
    terminal.line(terminal.say("party.combat", round=combat.round, order=order))


def _pv(terminal: Terminal, card: Card) -> str:
    return "" if card.pv is None else f"{terminal.words.number(card.pv)}/{card.pv_max} PV"


def _show_card(terminal: Terminal, game: Ruleset[Any], card: Card, name_width: int, pv_width: int) -> None:
    name = set_cell_size(card.name, max(name_width, cell_len(card.name)))
    margin = assemble("▸ " if card.his_turn else "  ", (name, "dim" if card.dead else "bold"), "  ")
    if card.pv is not None and card.pv_max:
        share = card.pv / card.pv_max
        colour = "green" if share > 0.5 else "yellow" if share > 0.25 else "red"
        margin += assemble(bar(share, _BAR_WIDTH, colour), f" {_pv(terminal, card):>{pv_width}}  ")
    terminal.line(_joined(_facts(terminal, card), " · "), margin=margin)
    if card.dead:
        return
    rows: list[Span] = [_joined([_tag(terminal, tag) for tag in card.tags], ", ")] if card.tags else []
    if card.symptoms:
        rows.append((terminal.say("party.symptoms", symptoms=card.symptoms), "italic"))
    if card.modifiers:
        rows.append((" · ".join(f"{effect.text} ({effect.source})" for effect in card.modifiers), "dim"))
    rows += [(note, "dim") for note in card.notes]
    rows += [row for offer in card.offers for row in _offer(terminal, game, offer)]
    for row in rows:
        terminal.line(row, margin=" " * (name_width + 4))


def _facts(terminal: Terminal, card: Card) -> list[Span]:
    state = "dead" if card.dead else "down" if card.down else None if card.can_act else "helpless"
    facts: list[Span] = [(terminal.say(f"party.{state}"), "bold red")] if state else []
    facts += [
        f"{gauge.label} {gauge.value}" + ("" if gauge.maximum is None else f"/{gauge.maximum}")
        for gauge in card.gauges
        if not card.dead
    ]
    return facts + [
        (terminal.say(f"party.{key}"), "dim")
        for key, holds in (("npc", card.npc), ("manual", card.manual))
        if holds
    ]


def _tag(terminal: Terminal, tag: Tag) -> Text:
    remarks = ", ".join(filter(None, (terminal.say("party.secret") if tag.secret else "", tag.time)))
    return assemble((tag.label, "magenta" if tag.secret else "yellow"), f" ({remarks})" if remarks else "")


def _offer(terminal: Terminal, game: Ruleset[Any], offer: Choice) -> list[Span]:
    chance = "" if offer.chance is None else f" ({terminal.words.percent(offer.chance)})"
    line = write_line(game, load_command(game, offer.command), terminal.words.language)
    return [f"{offer.label}{chance}", (f"> {line}", "cyan")]


def _show_table(terminal: Terminal, party: Board) -> None:
    if party.coming:
        terminal.heading(terminal.say("coming"))
        terminal.columns([((item.when, "dim"), item.who, item.text) for item in party.coming[:_MOST_COMING]])
        if (more := len(party.coming) - _MOST_COMING) > 0:
            terminal.line((terminal.say("coming.more", count=more), "dim"), margin="  ")
    if party.remainder or party.queue:
        terminal.line()
    if party.remainder:
        terminal.line(terminal.say("party.remainder", seconds=party.remainder))
    if party.queue:
        terminal.line(terminal.say("party.queue", values=party.queue))


def _joined(spans: list[Span] | list[Text], separator: str) -> Text:
    return Text(separator).join(assemble(span) for span in spans)
