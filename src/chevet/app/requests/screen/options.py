"""What the GM's screen asks for beside its live view. None of it changes the campaign."""

from collections.abc import Iterable

from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.core.verbs.fields import all_fields, written_fields
from chevet.language.completion import complete


class Option(Struct, frozen=True):
    id: str
    label: str
    kind: str = ""


class SheetField(Struct, frozen=True):
    id: str
    label: str
    kind: str
    choices: list[Option]


class Options(Struct, frozen=True):
    """All that the forms offer. `choices` is by the name that the verbs give each list."""

    verbs: list[str]
    choices: dict[str, list[Option]]
    effects: list[Option]
    fields: list[SheetField]


class Sheet(Struct, frozen=True):
    name: str
    initiative: int
    fields: dict[str, str]


# These lists are `effects`, or are of no use to a form.
_NOT_CHOICES = ("", "effect", "peril", "toxin", "poison", "homebrew", "field", "house-rule")


class ReadOptions(Request, tag="options"):
    def answer(self, visit: Visit) -> Options:
        campaign, words = visit.campaign, visit.words
        game, table = campaign.game, campaign.world().table

        def named(ids: Iterable[str], kind: str = "") -> list[Option]:
            return [Option(id, words.name(id), kind) for id in ids]

        sources = {param.choices for verb in game.verbs for param in verb.params}.difference(_NOT_CHOICES)
        definitions = [entry.value for entry in game.catalogue(table).values()]
        return Options(
            [verb.name for verb in game.verbs],
            {source: named(game.choices(source, table)) for source in sorted(sources)}
            | {"degree": named(game.degrees)},
            named(game.vocabulary.conditions, "condition")
            + named(game.hazards, "hazard")
            + [Option(toxin.id, words.name(toxin.label), toxin.kind) for toxin in definitions],
            [
                SheetField(field.id, words.name(f"field.{field.id}"), field.kind, named(field.choices))
                for field in all_fields(game)
            ],
        )


class ReadSheets(Request, tag="sheets"):
    def answer(self, visit: Visit) -> list[Sheet]:
        campaign = visit.campaign
        game = campaign.game
        return [
            Sheet(c.name, game.initiative(c.sheet), written_fields(game, c))
            for c in campaign.world().characters
        ]


class Completion(Struct, frozen=True):
    """Each of `words` could follow what is `kept` of the line."""

    kept: str
    words: list[str]


class Complete(Request, tag="complete"):
    line: str

    def answer(self, visit: Visit) -> Completion:
        start, found = complete(visit.campaign.game, visit.campaign.world(), self.line, visit.words.language)
        return Completion(self.line[:start], found)
