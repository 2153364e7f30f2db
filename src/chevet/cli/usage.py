"""Running Typer with our own help and usage errors, since its own are in English only."""

from itertools import takewhile
from typing import Any

import typer

from chevet.cli.options import app
from chevet.cli.output.terminal import Terminal
from chevet.core.notation.text import pick, unknown
from chevet.core.refusal import Refusal


def run_command(terminal: Terminal, arguments: list[str]) -> int:
    if arguments[:1] == ["--version"]:
        _show_version(terminal)
        return 0
    if arguments[:1] in (["help"], ["aide"], ["--help"], ["-h"]):
        _show_help(terminal, next(iter(arguments[1:]), None))
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    name = _find_command(arguments[0])
    if {"--help", "-h"} & set(takewhile(lambda word: word != "--", arguments)):
        _show_help(terminal, name)
        return 0
    try:
        return app([name, *arguments[1:]], "chevet", standalone_mode=False, obj=terminal) or 0
    except typer.TyperException as error:
        raise _misuse(name, error) from None


def command_names() -> list[str]:
    return [info.name or info.callback.__name__ for info in app.registered_commands if info.callback]


def _find_command(word: str) -> str:
    try:
        return pick(word, [(name, name) for name in command_names()], "verb")
    except Refusal:
        if word.endswith((".chevet", ".scene", ".txt")):
            command = "serve" if word.endswith(".chevet") else "run"
            raise Refusal("file-for-command", word=word, command=command) from None
        raise


def _params(name: str) -> list[Any]:
    group: Any = typer.main.get_command(app)
    return list(group.commands[name].params)


def _show_version(terminal: Terminal) -> None:
    from importlib.metadata import version

    terminal.line(f"Chevet {version('chevet')}")


def _show_help(terminal: Terminal, word: str | None) -> None:
    if word is None:
        terminal.line(terminal.say("about"))
        terminal.heading(terminal.say("commands"))
        terminal.columns([((name, "cyan"), terminal.say(f"{name}.about")) for name in command_names()])
        options, examples = [(("--version", "cyan"), terminal.say("about.version"))], "examples"
    else:
        name = _find_command(word)
        params = [(param, _spell(terminal, param)) for param in _params(name)]
        needed = [text for param, text in params if param.required or param.param_type_name == "argument"]
        terminal.line((" ".join(["chevet", name, *needed]), "bold"))
        terminal.line(terminal.say(f"{name}.about"))
        options = [((text, "cyan"), _describe(terminal, name, param.name)) for param, text in params]
        examples = f"{name}.examples"
    terminal.heading(terminal.say("options"))
    terminal.columns([*options, (("--lang fr|en", "cyan"), terminal.say("about.lang"))])
    terminal.heading(terminal.say("examples.title"))
    for example in terminal.say(examples).splitlines():
        terminal.line(example, margin="  ")


def _spell(terminal: Terminal, param: Any) -> str:
    if param.param_type_name == "argument":
        text = terminal.say(f"value.{param.name}")
        return text if param.required else f"[{text}]"
    return ", ".join(param.opts) + ("" if param.is_flag else " " + terminal.say(f"value.{param.name}"))


def _describe(terminal: Terminal, command: str, param: str) -> str:
    return terminal.say(f"{command if terminal.words.phrase(f'cli.{command}.{param}') else 'about'}.{param}")


def _misuse(command: str, error: typer.TyperException) -> Refusal:
    """Typer does not export its errors' classes, so they are told apart by what they carry."""
    if option := getattr(error, "option_name", None):
        known = {spelling: p for p in _params(command) for spelling in p.opts if spelling.startswith("-")}
        if option not in known:
            return unknown(
                option, "option", {word.lstrip("-"): word for word in (*known, "--lang", "--help")}
            )
        code = "option-takes-nothing" if known[option].is_flag else "option-needs-value"
        return Refusal(code, option=option)
    param = getattr(error, "param", None)
    if param is None:
        return Refusal("bad-usage", command=command)
    if param.name == "port":
        return Refusal("bad-port-number")
    if param.param_type_name == "option":
        return Refusal("option-required", option=param.opts[0], command=command)
    return Refusal("argument-required", what=param.name, command=command)
