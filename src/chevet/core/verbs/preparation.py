"""What is made ready before play: models, characters offstage, and prepared scenes."""

from collections.abc import Sequence

from chevet.core import limits
from chevet.core.model import happened
from chevet.core.model.commands import Command, Enter, Model, Note, Play, Prepare
from chevet.core.model.who import find_name, match_name
from chevet.core.notation.dice import Amount
from chevet.core.notation.text import fold
from chevet.core.play import combat, kept
from chevet.core.play.dispatch import Cue
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import fields, vetting
from chevet.core.verbs.names import check_free, clean_name

RULE = "ruling:preparation"


def read_model(run: Run, command: Model) -> dict[str, str]:
    """Its fields, written by id."""
    values = fields.parse_fields(run.game, command.fields, run.table)
    if "pv" not in run.game.derive(values) | values:
        raise Refusal("pv-required", who=command.name)
    for field in run.rules.fields.values():
        if field.kind == "gauge" and not isinstance(gauge := values.get(field.id, (1, 1)), Amount):
            _, maximum = fields.fill_gauge(field.id, gauge, 0)
            if field.id == "pv" and maximum < 1:
                raise Refusal("no-maximum", name="pv")
    return {f.id: fields.write_field(f, values[f.id]) for f in run.rules.fields.values() if f.id in values}


def model(run: Run, command: Model) -> None:
    name, models = clean_name(command.name), run.table.models
    check_free(run, name, but="model")
    old = match_name(name, models)
    if not old and len(models) >= limits.MODELS:
        raise Refusal("too-many-models", limit=limits.MODELS)
    run.change_table(models=models | {old or name: read_model(run, command)})
    run.say((happened.ModelReplaced if old else happened.ModelMade)(old or name), RULE)


def traits_of(run: Run, model: str) -> tuple[Command, ...]:
    return kept.load(run.game, run.table.traits.get(model, ()))


def change_traits(run: Run, model: str, dropped: Sequence[Command], added: Sequence[Command] = ()) -> None:
    traits = [*(trait for trait in traits_of(run, model) if trait not in dropped), *added]
    if len(traits) > limits.TRAITS:
        raise Refusal("too-many-traits", model=model, limit=limits.TRAITS)
    stored = run.table.traits | {model: kept.store(traits)}
    run.change_table(traits={name: commands for name, commands in stored.items() if commands})
    told = happened.TraitGiven if added else happened.TraitTaken
    run.say(told(model, kept.store(kept.bind(run.game, added or dropped, [model]))), RULE)


def note_on_model(run: Run, model: str, command: Note) -> None:
    notes = [trait for trait in traits_of(run, model) if isinstance(trait, Note)]
    same = [note for note in notes if not command.text or fold(note.text) == fold(command.text)]
    if command.erase and not same:
        raise Refusal("no-such-note", who=model)
    change_traits(run, model, same, [] if command.erase else [command])


def enter(run: Run, command: Enter) -> None:
    names, fight = run.targets(command.who), run.table.combat
    hidden = [name for name in names if run.characters[name].offstage]
    joining = [name for name in names if fight and name not in fight.order and not run.characters[name].dead]
    if others := [name for name in names if name not in hidden and name not in joining]:
        problem = Refusal("not-offstage", who=others[0])
        if len(others) == len(names):
            raise problem
        run.say(happened.PassedOver(names=others, problem=problem.plain()), RULE)
    for name in hidden:
        run.actor(name).offstage = False
        run.actor(name).say(happened.Entered(), RULE)
    if lurking := [name for name in hidden if run.characters[name].fighting]:
        combat.introduce(run, lurking)
    if joining:
        combat.join(run, joining)


def prepare(run: Run, command: Prepare) -> None:
    name, scenes = clean_name(command.name), run.table.prepared
    old = match_name(name, scenes)
    if not old and len(scenes) >= limits.PREPARED:
        raise Refusal("too-many-scenes", limit=limits.PREPARED)
    commands = kept.held(command.commands)
    vetting.check_place(run, commands, "scene")
    unknown = vetting.vet(run, commands, with_at=True)
    stored = kept.store(commands)
    run.change_table(prepared=scenes | {old or name: stored})
    run.say(
        (happened.SceneReplaced if old else happened.ScenePrepared)(scene=old or name, lines=stored), RULE
    )
    # A scene may well be written before its characters are, or for another campaign.
    for problem in unknown[:1]:
        run.say(happened.SceneDoubtful(problem.plain()), RULE)


def find_scene(run: Run, command: Play) -> tuple[str, tuple[Command, ...]]:
    name = find_name(command.name, run.table.prepared, "scene")
    commands = kept.load(run.game, run.table.prepared[name])
    if kept.uses_at(run.game, commands) != bool(command.who):
        raise Refusal("scene-takes-nobody" if command.who else "scene-needs-who", scene=name)
    return name, commands


def play(run: Run, command: Play) -> None:
    name, commands = find_scene(run, command)
    if run.entry:
        vetting.check_place(run, commands, "agenda")
    run.say(happened.ScenePlayed(name), RULE)
    run.then(Cue(kept.bind(run.game, commands, run.targets(command.who)) if command.who else commands))
