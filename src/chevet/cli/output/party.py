"""The party at a glance."""

from collections import Counter
from fnmatch import fnmatchcase

from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from chevet.cli.output import plans
from chevet.cli.output.charts import bar
from chevet.cli.output.terminal import Span, Terminal, assemble
from chevet.core.model.state import Fight, World
from chevet.core.model.who import families, find_name, find_targets, match_name, split_names
from chevet.core.notation.text import fold
from chevet.core.play.timeline import CROWD
from chevet.effects.ruleset import Ruleset
from chevet.views.board import Board, Card, OwnField, Question, Tag, board
from chevet.views.plans import preparation
from chevet.views.state import public_state
from chevet.views.stops import Choice
from chevet.views.viewer import GM, find_viewer

_BAR_WIDTH = 10
_WIDEST_NAME = 20
_MOST_COMING = 5


def show_state(
    terminal: Terminal,
    game: Ruleset,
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
    crowds = _crowds(party)
    folded = {card.name for cards in crowds.values() for card in cards}
    # An NPC's own fields wait until he is asked for by name.
    cards = (replace(card, fields=[]) if card.npc else card for card in party.cards)
    _show_cards(terminal, [card for card in cards if card.name not in folded])
    terminal.columns([((label, "bold"), _crowd_row(terminal, cards)) for label, cards in crowds.items()])
    if crowds:
        terminal.line((terminal.say("party.unfold", who=next(iter(crowds))), "dim"), margin="  ")
    if party.plans:
        plans.show_teams(terminal, [team for team in party.plans.teams if team.name not in crowds])
        if party.plans.journeys or party.plans.stocks:
            terminal.heading(terminal.say("supplies"))
            plans.show_supplies(terminal, party.plans)
        plans.show_preparation(terminal, preparation(game, world.table, terminal.words))
    _show_table(terminal, party)
    if party.question:
        terminal.line()
        show_question(terminal, party.question, how if viewer is GM else None)


def show_some(terminal: Terminal, game: Ruleset, world: World, name: str | None, who: str) -> None:
    """The cards of WHO, unfolded. For the GM, WHO may also be a model or a prepared scene."""
    viewer = find_viewer(world, name)
    cards = {card.name: card for card in board(game, world, terminal.words, viewer).cards}
    if viewer is GM:
        is_prepared = plans.show_prepared(terminal, preparation(game, world.table, terminal.words), who)
        if is_prepared and not match_name(who, [*cards, *world.table.teams]):
            return
        names = find_targets(who, {character.name: character for character in world.characters}, world.table)
    else:
        # Teams and states are the GM's, so a player has only names and patterns.
        names = [
            name
            for word in split_names(who)
            for name in [n for n in cards if fnmatchcase(fold(n), fold(word))] or [find_name(word, cards)]
        ]
    _show_cards(terminal, [cards[name] for name in dict.fromkeys(names)])


def _crowds(party: Board) -> dict[str, list[Card]]:
    """The large groups of NPCs who are not fighting, each under the WHO that names it."""
    left = {card.name: card for card in party.cards if card.npc}
    for name in party.combat.order if party.combat else ():
        left.pop(name, None)
    teams = sorted(party.plans.teams if party.plans else (), key=lambda team: team.total)
    crowds = {}
    for label, members in [*((team.name, team.members) for team in teams), *families(left).items()]:
        if len(names := [name for name in members if name in left]) > CROWD:
            crowds[label] = [left.pop(name) for name in names]
    return crowds


def _crowd_row(terminal: Terminal, cards: list[Card]) -> Text:
    living = [card for card in cards if not card.dead]
    counts = {
        "wounded": sum(card.pv != card.pv_max for card in living),
        "sick": sum(card.sick for card in living),
        "fallen": sum(card.down for card in living),
        "dead": len(cards) - len(living),
    }
    marks = Counter(label for card in living for label in {tag.label for tag in card.tags})
    marks += Counter(terminal.say(f"party.{key}") for card in living for key in _placed(card))
    facts: list[Span] = [terminal.say("party.crowd", count=len(cards))]
    facts += [plans.write_counts(terminal, counts)] * any(counts.values())
    facts += [(f"{label} ×{count}", "yellow") for label, count in sorted(marks.items())]
    return _joined(facts, " · ")


def _placed(card: Card) -> list[str]:
    return [key for key, holds in (("offstage", card.offstage), ("isolated", card.isolated)) if holds]


def _show_cards(terminal: Terminal, cards: list[Card]) -> None:
    name_width = min(_WIDEST_NAME, max((cell_len(card.name) for card in cards), default=0))
    pv_width = max((len(_pv(terminal, card)) for card in cards), default=0)
    for card in cards:
        _show_card(terminal, card, name_width, pv_width)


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


def _show_card(terminal: Terminal, card: Card, name_width: int, pv_width: int) -> None:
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
    shown = {gauge.id for gauge in card.gauges}
    if fields := [one for one in card.fields if one.name not in shown and (one.value or one.maximum)]:
        rows.append(" · ".join(_own_field(terminal, field) for field in fields))
    if card.symptoms:
        rows.append((terminal.say("party.symptoms", symptoms=card.symptoms), "italic"))
    if card.modifiers:
        rows.append((" · ".join(f"{effect.text} ({effect.source})" for effect in card.modifiers), "dim"))
    rows += [(note, "dim") for note in card.notes]
    rows += [
        (terminal.say("party.remark-public" if remark.public else "party.remark", text=remark.text), "italic")
        for remark in card.remarks
    ]
    rows += [row for offer in card.offers for row in _offer(terminal, offer)]
    for row in rows:
        terminal.line(row, margin=" " * (name_width + 4))


def _own_field(terminal: Terminal, field: OwnField) -> str:
    value, words = field.value, terminal.words
    text = words.say("quoted", text=value) if isinstance(value, str) else words.number(value)
    maximum = "" if field.maximum is None else f"/{field.maximum}"
    return f"{field.name} {text}{maximum}" + f" ({terminal.say('party.secret')})" * field.secret


def _facts(terminal: Terminal, card: Card) -> list[Span]:
    state = "dead" if card.dead else "down" if card.down else None if card.can_act else "helpless"
    facts: list[Span] = [(terminal.say(f"party.{state}"), "bold red")] if state else []
    facts += [terminal.words.say("modifier.absorbs", amount=card.absorbs)] if card.absorbs else []
    facts += [
        f"{gauge.label} {terminal.words.number(gauge.value)}"
        + ("" if gauge.maximum is None else f"/{gauge.maximum}")
        for gauge in card.gauges
        if not card.dead
    ]
    keys = [key for key, holds in (("npc", card.npc), ("manual", card.manual)) if holds] + _placed(card)
    return facts + [(terminal.say(f"party.{key}"), "dim") for key in keys]


def _tag(terminal: Terminal, tag: Tag) -> Text:
    remarks = ", ".join(filter(None, (terminal.say("party.secret") if tag.secret else "", tag.time)))
    return assemble(
        (tag.label, "magenta" if tag.secret else "cyan" if tag.kind == "effect" else "yellow"),
        f" ({remarks})" if remarks else "",
    )


def _offer(terminal: Terminal, offer: Choice) -> list[Span]:
    chance = "" if offer.chance is None else f" ({terminal.words.percent(offer.chance)})"
    return [f"{offer.label}{chance}", (f"> {plans.write_choice(terminal, offer)}", "cyan")]


def _show_table(terminal: Terminal, party: Board) -> None:
    if party.coming:
        terminal.heading(terminal.say("coming"))
        items = [(item.when, item.who, item.text, item.number) for item in party.coming]
        plans.show_coming(terminal, items, _MOST_COMING)
    if party.stop or party.queue:
        terminal.line()
    if party.stop:
        plans.show_stop(terminal, party.stop, with_causes=True)
    if party.queue:
        terminal.line(terminal.say("party.queue", values=party.queue))


def _joined(spans: list[Span] | list[Text], separator: str) -> Text:
    return Text(separator).join(assemble(span) for span in spans)
