"""Looking a rule up."""

from collections.abc import Sequence

from chevet.cli.output.terminal import Terminal
from chevet.core.model.state import World
from chevet.core.notation.text import unknown
from chevet.core.refusal import Refusal
from chevet.effects.ruleset import Ruleset
from chevet.games import MODULES, load_game
from chevet.views.reference import Topic, find_topic, topics


def blank_worlds(game: str | None) -> list[World]:
    """For the rules outside any campaign: of this game, or of all."""
    return [World(load_game(name).id, 0) for name in (MODULES if game is None else [game])]


def show_rules(terminal: Terminal, worlds: Sequence[World], word: str) -> None:
    refusals, is_first = [], True
    for world in worlds:
        game = load_game(world.game)
        terminal.learn(game)
        try:
            topic = find_topic(game, world.table, terminal.words, word, world.characters) if word else None
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if not is_first:
            terminal.line()
        is_first = False
        if topic:
            _show_topic(terminal, game, topic)
        else:
            _show_index(terminal, game, world)
    if is_first:
        near = [spelling for refusal in refusals for spelling in refusal.params.get("near", ())]
        raise unknown(word, "topic", {s: s for s in near}) if near else Refusal("no-topic", word=word)


def _show_index(terminal: Terminal, game: Ruleset, world: World) -> None:
    by_kind: dict[str, list[str]] = {}
    for topic in topics(game, world.table, terminal.words, world.characters):
        by_kind.setdefault(topic.kind, []).append(topic.title)
    terminal.line((terminal.words.name(f"game.{game.id}"), "bold"))
    terminal.columns(
        [
            ((terminal.say(f"rules.kind.{kind}"), "cyan"), " · ".join(titles))
            for kind, titles in by_kind.items()
        ]
    )


def _show_topic(terminal: Terminal, game: Ruleset, topic: Topic) -> None:
    terminal.line(
        (topic.title, "bold"), (f" — {terminal.words.name(f'game.{game.id}')} · {topic.source}", "dim")
    )
    for line in topic.lines:
        terminal.line(line, margin=("  • ", "dim"))
    if topic.danger:
        terminal.line((terminal.say("rules.danger", id=topic.id), "dim"), margin="  ")
