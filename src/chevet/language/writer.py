"""From a typed command back to its line."""

import re
from typing import Any

from msgspec.structs import replace

from chevet.core.model.commands import Add, Batch, Combat, Command, Every, Model, Rule, Set
from chevet.core.model.state import Table
from chevet.core.model.syntax import Param, Verb
from chevet.core.model.who import PARTY, split_names
from chevet.core.notation.numbers import tidy
from chevet.core.notation.text import fold, slug
from chevet.core.notation.when import AT, IN
from chevet.core.play import combat
from chevet.core.seam.game import Game
from chevet.effects.model.commands import Brew, Stock
from chevet.effects.verbs import stocks
from chevet.language.tokens import in_quotes, quote

_SHOWN_OF_A_BATCH = 3
_FRENCH_VALUES = {"yes": "oui", "no": "non", "none": "aucun", "manual": "manuel"}


def field_key(game: Game, id: str, french: bool) -> str:
    """The spelling of a field to write. An abbreviation, such as `pv` or `END`, serves both languages."""
    if not french or len(id) < 3 or id.isupper() or id not in game.rules(Table()).fields:
        return _as_key(id)
    names = (*game.spellings(f"field.{id}")[1:], id)
    return slug(names[0])


def _as_key(name: str) -> str:
    """No space can stand before an `=`, and a hyphen does as well."""
    return "-".join(name.split())


def write_line(game: Game, command: Command, language: str = "en") -> str:
    """A line that parses back to the command. One that has no line gives a short description."""
    french = language == "fr"
    if isinstance(command, Batch):
        lines = [write_line(game, part, language) for part in command.commands[:_SHOWN_OF_A_BATCH]]
        return "; ".join(lines + ["…"] * (len(command.commands) > _SHOWN_OF_A_BATCH))
    if isinstance(command, Brew):
        ids = list(command.entries)
        shown = ", ".join(ids[:_SHOWN_OF_A_BATCH] + ["…"] * (len(ids) > _SHOWN_OF_A_BATCH))
        return f"{'création' if french else 'homebrew'} {shown}"
    verb, kind = game.verb_of[type(command)], type(command)
    defaults = dict(zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False))
    words = [verb.french if french and verb.french else verb.name]
    for param in verb.params:
        value = getattr(command, param.field)
        if param.field in defaults and value == defaults[param.field]:
            continue
        spelling = param.spellings[french and len(param.spellings) > 1] if param.spellings else ""
        if param.kind == "commands":
            text = "; ".join(write_line(game, part, language) for part in value)
            words.append(f"{spelling}={quote(text)}" if spelling else text)
        elif param.kind == "rows":
            rows = {row: [write_line(game, part, language) for part in held] for row, held in value.items()}
            words += [f"{row}={in_quotes('; '.join(held))}" for row, held in rows.items()]
        elif param.kind == "texts":
            words += [f"{spelling}={quote(text)}" for text in value]
        else:
            text = _write(param, value, french) if param.kind != "sentence" else _sentence(verb, value)
            words.append(
                spelling if param.kind == "flag" and value else f"{spelling}={text}" if spelling else text
            )
    if (
        french
        and isinstance(command, Every)
        and (period := re.fullmatch(r"(?:dans|in) (\d+h\d*)", command.when))
    ):
        words[:2] = ["toutes les", period[1]]
    return " ".join(filter(None, words))


def _sentence(verb: Verb, text: str) -> str:
    """In quotes only if some of it could be read as something else."""
    options = {slug(word) for param in verb.params for word in param.spellings}
    is_plain = not re.search(r'[=#;]|^["“«+x-]', text) and slug(text.rpartition(" ")[2]) not in options
    return text if is_plain else in_quotes(text)


def describe_command(game: Game, command: Command, language: str) -> str:
    """The line of an equivalent command, with no English left in it for a French reader."""
    return write_line(game, _in_french(game, command) if language == "fr" else command, language)


def _in_french(game: Game, command: Command) -> Command:
    if command.nested:
        return command.with_held(lambda _, held: tuple(_in_french(game, part) for part in held))
    match command:
        case Combat():
            return replace(command, action=combat.ACTIONS.get(command.action, command.action))
        case Add() | Set() | Model():
            keys = {
                f.id + sign: field_key(game, f.id, True) + sign
                for f in game.rules(Table()).fields.values()
                for sign in ("", "+", "-")
            }
            built_in = {slug(word) for word, _ in game.rules(Table()).spellings}
            fields = {
                keys.get(key, key): _FRENCH_VALUES.get(str(value), value) if slug(key) in built_in else value
                for key, value in command.fields.items()
            }
            return replace(command, fields=fields)
        case Stock():
            keys = {en + sign: fr + sign for en, fr in stocks.SPELLINGS.items() for sign in ("", "+", "-")}
            needs = {keys.get(key, key): _FRENCH_VALUES.get(str(n), n) for key, n in command.fields.items()}
            return Stock("groupe" if command.team == PARTY else command.team, needs)
        case Rule():
            rules, values = {rule.id: rule for rule in game.house_rules}, dict(command.values)
            for id in [id for id in values if id in rules]:
                value = values.pop(id)
                values[rules[id].french] = rules[id].values.get(str(value), value)
            return Rule(values)
    return command


def _write(param: Param, value: Any, french: bool) -> str:
    match param.kind:
        case "who" | "names" | "words":
            return ",".join(map(quote, split_names(value)))
        case "changes":
            return " ".join(map(quote, value))
        case "when" if re.fullmatch(r"\S+ \S+", value) and fold(value.split()[0]) in (*AT, *IN):
            return str(value)
        case "integers":
            return " ".join(map(str, value))
        case "parts":
            return " ".join(
                quote(str(word)) for part in value for word in (part.amount, part.type) if word is not None
            )
        case "pairs":
            return " ".join(f"{_as_key(key)}={_plain(item, french)}" for key, item in value.items())
        case "rest":
            return " ".join(value.split())
    return _plain(value, french)


def _plain(value: Any, french: bool) -> str:
    if isinstance(value, bool):
        return (("no", "yes"), ("non", "oui"))[french][value]
    return quote(str(tidy(value) if isinstance(value, float) else value))
