"""The commands that only ask: `odds`, `danger`, `aim`, `coming` and `census`. They change nothing."""

from typing import Any

from chevet.core.job import Job
from chevet.core.model.commands import Aim, Census, Coming, Danger, Odds
from chevet.core.model.state import World
from chevet.core.model.who import census, find_targets
from chevet.effects.ruleset import Ruleset
from chevet.views.board import coming
from chevet.views.viewer import GM
from chevet.wording.words import Words

Query = Odds | Danger | Aim | Coming | Census


def ask(game: Ruleset, world: World, query: Query, words: Words) -> Job[dict[str, Any]]:
    # The prognosis is imported late, so that other commands start without it.
    if isinstance(query, Odds):
        from chevet.views.prognosis.result import odds

        return (yield from odds(game, world, query, words))
    if isinstance(query, Danger):
        from chevet.views.prognosis.dangers import danger_result

        return (yield from danger_result(game, world.table, query, words))
    if isinstance(query, Aim):
        from chevet.views.prognosis.dangers import aim_result

        return (yield from aim_result(game, world.table, query, words))
    if isinstance(query, Census):
        characters = {character.name: character for character in world.characters}
        return dict(census(characters[name] for name in find_targets(query.who, characters, world.table)))
    names = (
        find_targets(query.who, {character.name: character for character in world.characters}, world.table)
        if query.who
        else None
    )
    items = [item for item in coming(game, world, words, GM) if names is None or item.who in names]
    return {
        "coming": [
            {"time": i.time, "who": i.who, "kind": i.kind, "id": i.id, "text": i.text}
            | ({"number": i.number, "line": i.line} if i.number else {})
            for i in items
        ]
    }
