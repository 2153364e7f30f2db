"""The commands and their options. Their help is in wording/phrases/cli.toml."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from chevet.cli.output.terminal import Terminal
from chevet.cli.subcommands.do import do_words
from chevet.core.notation.text import unknown
from chevet.core.refusal import Refusal
from chevet.open_campaign import OpenCampaign

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
# `_terminal` refuses the extra arguments, in the user's language.
command = app.command(context_settings={"allow_extra_args": True})

File = Annotated[str, Argument()]
As = Annotated[str | None, Option("--as")]
Detail = Annotated[bool, Option("--detail")]
Encoding = Annotated[str | None, Option("--encoding")]
Json = Annotated[bool, Option("--json")]
Campaign = Annotated[str | None, Option("--campaign")]


def _terminal(context: Context) -> Terminal:
    if context.args:
        raise Refusal("extra-argument", word=context.args[0], command=context.info_name)
    terminal: Terminal = context.obj
    return terminal


@contextmanager
def _opened(context: Context, file: str) -> Iterator[tuple[Terminal, OpenCampaign]]:
    terminal = _terminal(context)
    with closing(OpenCampaign.open(Path(file))) as campaign:
        terminal.words = campaign.words(terminal.words.language)
        yield terminal, campaign


@command
def serve(
    context: Context,
    file: Annotated[str | None, Argument()] = None,
    port: Annotated[int | None, Option("--port", min=0, max=65535)] = None,
    lan: Annotated[bool, Option("--lan")] = False,
    no_browser: Annotated[bool, Option("--no-browser")] = False,
) -> None:
    terminal = _terminal(context)
    language, asked = terminal.words.language, terminal.language_was_asked
    from chevet.server import start

    path = None if file is None else Path(file)
    start.serve(path, port=port, lan=lan, browser=not no_browser, language=language, language_was_asked=asked)


@command
def run(
    context: Context,
    scene: Annotated[str, Argument()],
    detail: Detail = False,
    json: Json = False,
    viewer: As = None,
    strict_dice: Annotated[bool, Option("--strict-dice")] = False,
    campaign: Campaign = None,
    encoding: Encoding = None,
) -> None:
    from chevet.cli.subcommands.run import run_scene

    path = None if campaign is None else Path(campaign)
    run_scene(
        _terminal(context),
        scene,
        path,
        viewer,
        detail=detail,
        json=json,
        strict_dice=strict_dice,
        encoding=encoding,
    )


@command
def examples(context: Context, name: Annotated[str | None, Argument()] = None) -> None:
    from chevet.cli.subcommands.run import show_examples

    show_examples(_terminal(context), name)


@command
def new(context: Context, file: File, game: Annotated[str, Option("--game")]) -> None:
    terminal = _terminal(context)
    with closing(OpenCampaign.create(game, Path(file))) as campaign:
        terminal.line(terminal.say("created", file=file, game=f"game.{campaign.game.id}"))


# Unknown short options are words of the line, as in `test Cédric -2`.
@app.command(context_settings={"ignore_unknown_options": True})
def do(context: Context, file: File, words: Annotated[list[str], Argument()], detail: Detail = False) -> None:
    if option := next((word for word in words if re.fullmatch(r"--[a-z-]+(=.*)?", word)), None):
        raise unknown(option, "option", {word: f"--{word}" for word in ("detail", "lang", "help")})
    do_words(_terminal(context), Path(file), words, detail=detail)


@command
def play(context: Context, file: File, encoding: Encoding = None) -> int:
    from chevet.cli.subcommands.play import Session

    with _opened(context, file) as (terminal, campaign):
        return Session(terminal, campaign, encoding).run()


@command
def show(
    context: Context,
    file: File,
    who: Annotated[str | None, Argument()] = None,
    json: Json = False,
    viewer: As = None,
) -> None:
    from chevet.cli.output.party import show_some, show_state

    if who is not None and json:
        raise Refusal("options-clash", options=["--json", who])
    with _opened(context, file) as (terminal, campaign):
        if who is None:
            show_state(terminal, campaign.game, campaign.world(), viewer, json=json)
        else:
            show_some(terminal, campaign.game, campaign.world(), viewer, who)


@command
def log(
    context: Context,
    file: File,
    who: Annotated[str | None, Option("--who")] = None,
    day: Annotated[int | None, Option("--day", min=1)] = None,
    search: Annotated[str | None, Option("--search")] = None,
    detail: Detail = False,
    viewer: As = None,
) -> None:
    from chevet.cli.subcommands.log import show_found, show_log

    with _opened(context, file) as (terminal, campaign):
        if search is not None:
            show_found(terminal, campaign, search, viewer, who=who, day=day)
        else:
            told = show_log(terminal, campaign, viewer, detail=detail, who=who, day=day)
            told.mention_detail("summed-up.log")


@command
def rules(
    context: Context,
    topic: Annotated[list[str] | None, Argument()] = None,
    game: Annotated[str | None, Option("--game")] = None,
    campaign: Campaign = None,
) -> None:
    from chevet.cli.output.rules import blank_worlds, show_rules

    word = " ".join(topic or ())
    if campaign is None:
        show_rules(_terminal(context), blank_worlds(game), word)
        return
    if game is not None:
        raise Refusal("options-clash", options=["--game", "--campaign"])
    with _opened(context, campaign) as (terminal, opened):
        show_rules(terminal, [opened.world()], word)


@app.command("import")
def import_(
    context: Context,
    file: File,
    sources: Annotated[list[str], Argument()],
    on_clash: Annotated[str, Option("--on-clash")] = "refuse",
    npc: Annotated[bool, Option("--npc")] = False,
    models: Annotated[bool, Option("--models")] = False,
    fields: Annotated[bool, Option("--fields")] = False,
    encoding: Encoding = None,
) -> None:
    from chevet.cli.subcommands.transfer import import_sources

    import_sources(
        _terminal(context),
        Path(file),
        sources,
        on_clash,
        npc=npc,
        models=models,
        fields=fields,
        encoding=encoding,
    )


@command
def export(
    context: Context,
    file: File,
    format: Annotated[str | None, Option("--format")] = None,
    output: Annotated[str | None, Option("--output", "-o")] = None,
    secrets: Annotated[bool, Option("--secrets")] = False,
    whole: Annotated[bool, Option("--whole")] = False,
    force: Annotated[bool, Option("--force")] = False,
) -> None:
    from chevet.cli.subcommands.transfer import export_campaign

    with _opened(context, file) as (terminal, campaign):
        path = None if output in (None, "-") else Path(output)
        export_campaign(terminal, campaign, format, path, secrets=secrets, whole=whole, force=force)
