"""The public state, as JSON. A player's is built from an allow-list, never by taking things out."""

from typing import Any

from chevet.core.model.state import Character, Roll, Table, World, conditions
from chevet.core.notation.dice import chance_between, dice_text
from chevet.core.play import agenda, kept
from chevet.effects.model.course import courses
from chevet.effects.model.definition import LISTS, TOXINS
from chevet.effects.play.standing import listed, number
from chevet.effects.ruleset import Ruleset
from chevet.journeys.progress import progress
from chevet.language.writer import write_line
from chevet.views.known import symptoms_of
from chevet.views.viewer import GM, Viewer, owns, visible_question, world_seen


def public_state(game: Ruleset, world: World, viewer: Viewer) -> dict[str, Any]:
    world = world_seen(world, viewer)
    combat, roll = world.table.combat, visible_question(world, viewer)
    state = {
        "game": world.game,
        "elapsed": world.now,
        "turn": combat.turn if combat else None,
        "order": list(combat.order) if combat else [],
        "question": _question(roll, viewer) if roll else None,
        "characters": {
            character.name: _character(game, world.table, character, viewer) for character in world.characters
        },
    }
    if viewer is GM:
        table = world.table
        homebrew = sorted(entry.value.id for entry in table.homebrew)
        state |= {
            "dice_left": len(table.queue),
            "remainder": table.remainder,
            "rules": dict(game.rules(table)),
            "homebrew": homebrew,
            "teams": {name: list(members) for name, members in table.teams.items()},
            "stocks": {
                team: {need: rations.get(need) for need in game.supplies(table)}
                for team, rations in table.stocks.items()
            },
            "journeys": [
                {
                    "number": one.number,
                    "who": one.who,
                    "done": one.done,
                    "distance": one.distance,
                    "status": one.status,
                }
                for one in progress(game, world)
            ],
            "models": sorted(table.models),
            "prepared": sorted(table.prepared),
            "agenda": [
                {
                    "number": entry.number,
                    "due": entry.due,
                    "text": entry.text
                    or "; ".join(write_line(game, c) for c in kept.load(game, entry.commands)),
                }
                for entry in agenda.listed(table)
            ],
        }
    return state


def _question(roll: Roll, viewer: Viewer) -> dict[str, Any]:
    shows_need = roll.need and (viewer is GM or not roll.need_hidden)
    question = {
        "who": roll.who or None,
        "dice": dice_text(roll.dice),
        "for": roll.what,
        "need": list(roll.need) if roll.need and shows_need else None,
    }
    if viewer is GM:
        return question | {
            "by_gm": roll.by_gm,
            "chance": chance_between(roll.dice, *roll.need) if roll.need else None,
        }
    return question


def _character(game: Ruleset, table: Table, character: Character, viewer: Viewer) -> dict[str, Any]:
    seen: dict[str, Any] = {
        "npc": character.npc,
        "down": character.body.pv <= 0,
        "dead": character.dead,
        "conditions": sorted(conditions(character)),
        "hazards": sorted({hazard.id for hazard in courses(character, "hazard")}),
    }
    if remarks := [remark.text for remark in character.remarks if viewer is GM or remark.public]:
        seen["notes"] = remarks
    if character.npc and viewer is not GM:
        return seen
    seen |= {
        "pv": character.body.pv,
        "pv_max": character.body.pv_max,
        "afflictions": sorted({toxin.id for toxin in courses(character, *TOXINS)}),
        "effects": sorted(effect.definition.label.fr for effect in courses(character, "effect")),
        "absorbs": sum(course.absorbs for course in courses(character)),
    }
    if viewer is GM:
        seen |= {name: sorted(listed(character, name)) for name in LISTS}
        seen |= {
            "venom": character.sheet["venom"] or None,
            "offstage": character.offstage,
            "isolated": character.isolated,
        }
    if owns(viewer, character):
        symptoms = [{"fr": text.fr, "en": text.en} for text in symptoms_of(character)]
        seen |= {"symptoms": symptoms, **game.facts(character)}
        seen["fields"] = {field.id: number(character, field.id) for field in table.fields}
        seen["maxima"] = {f.id: character.sheet[f.id].maximum for f in table.fields if f.kind == "gauge"}
    return seen
