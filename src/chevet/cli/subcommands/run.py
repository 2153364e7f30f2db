"""Playing a scene file, and the example scenes."""

import os
from contextlib import closing, nullcontext
from pathlib import Path

from chevet.cli.output.figures import progress_of
from chevet.cli.output.party import show_state
from chevet.cli.output.story import Narrator
from chevet.cli.output.terminal import Terminal
from chevet.cli.subcommands.sources import STANDARD_INPUT, read_source, warn_of_guess
from chevet.core.model.commands import Undo
from chevet.core.model.state import World
from chevet.core.notation.text import nearest, pick, slug
from chevet.core.refusal import Refusal
from chevet.exchange.decoding import decode_text, readings
from chevet.language.scene import Scene, at_line, read_scene
from chevet.open_campaign import Done, OpenCampaign
from chevet.views.queries import Query
from chevet.views.viewer import GM, find_viewer

EXAMPLES = Path(__file__).parents[2] / "examples"
# A line, what it did, when it began, and the world as it left it.
Step = tuple[str, Done, int, World]


def _examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.scene"))}


def show_examples(terminal: Terminal, name: str | None) -> None:
    if name is not None:
        print(pick(name, _examples().items(), "value").read_text(encoding="utf-8"), end="")
        return
    terminal.columns([((name, "cyan"), terminal.say(f"example.{name}")) for name in _examples()], indent="")
    terminal.line()
    terminal.line(terminal.say("examples.how"))


def _read(terminal: Terminal, name: str, encoding: str | None) -> Scene:
    """A file of that name comes before an example."""
    if name != STANDARD_INPUT and not os.path.isfile(name):  # noqa: PTH113 (Path.is_file can raise)
        examples, typed = _examples(), slug(name.removesuffix(".scene"))
        if typed in examples:
            name = str(examples[typed])
        elif near := nearest(typed, {example: example for example in examples}):
            raise Refusal("no-scene", word=name, near=near)
    if name.endswith(".chevet"):
        raise Refusal("file-for-command", word=name, command="show")
    name, data = read_source(name)
    if encoding is None:
        warn_of_guess(terminal, readings(data))
    return read_scene(decode_text(data, name, encoding))


def _campaign_for(scene: Scene, campaign: Path | None, strict_dice: bool) -> OpenCampaign:
    if campaign is not None and os.path.lexists(campaign):
        return OpenCampaign.open(campaign, strict_dice=strict_dice)
    if scene.game is None:
        problem = Refusal("scene-without-game")
        raise at_line(scene.lines[0][0], problem) if scene.lines else problem
    return OpenCampaign.create(scene.game, None, scene.seed, strict_dice=strict_dice)


def run_scene(
    terminal: Terminal,
    name: str,
    path: Path | None,
    player: str | None,
    *,
    detail: bool,
    json: bool,
    strict_dice: bool,
    encoding: str | None,
) -> None:
    """Nothing is printed until all of the scene has been played and saved."""
    scene = _read(terminal, name, encoding)
    with closing(_campaign_for(scene, path, strict_dice)) as campaign:
        terminal.words = campaign.words(terminal.words.language)
        if scene.game not in (None, campaign.game.id):
            raise Refusal("scene-of-other-game", scene=f"game.{scene.game}", game=f"game.{campaign.game.id}")
        with campaign.writing() as file:
            steps, first = _play(terminal, campaign, scene, shows_progress=player is None)
            world, viewer = file.world, find_viewer(file.world, player)
            # A player reads the journal and not the lines, so he never learns of what was undone.
            entries = [] if viewer is GM or json else list(file.entries(first=first))
        if path is not None and campaign.file.path is None:
            campaign.file.copy_to(path)
    if not json:
        narrator = Narrator(terminal, viewer, detail=detail)
        narrator.tell_entries(entries)
        for line, done, began, after in steps if viewer is GM else ():
            narrator.echo(line)
            narrator.report(done, began, after)
        narrator.mention_detail()
        terminal.line()
    show_state(terminal, campaign.game, world, player, json=json)
    if world.pending and viewer is GM and not json:
        terminal.line(terminal.say("scene.waits" if path is None else "scene.waits-saved", file=path))


def _play(
    terminal: Terminal, campaign: OpenCampaign, scene: Scene, *, shows_progress: bool
) -> tuple[list[Step], int]:
    """Also gives the number of the first entry of the journal that the scene touched."""
    steps, first = [], campaign.file.head + 1
    for number, line in scene.lines:
        began = campaign.file.world.now
        try:
            command = campaign.read(line)
            with progress_of(terminal, command) if shows_progress else nullcontext() as progress:
                done = campaign.do(command or line, terminal.words.language, progress=progress)
        except Refusal as problem:
            raise at_line(number, problem) from None
        steps.append((line, done, began, campaign.file.world))
        if not isinstance(command, Query | None):
            first = min(first, campaign.file.head + isinstance(command, Undo))
    return steps, first
