"""Languages, help, usage errors, and the program as a real process."""

import ctypes
import io
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from rich.console import Console

from chevet.cli import language, usage
from chevet.cli.output.figures import progress_of
from chevet.cli.output.terminal import Terminal
from chevet.core.model.commands import Heal, Odds
from chevet.wording.words import LANGUAGES, Words

PROGRAM = [sys.executable, "-m", "chevet"]


@pytest.mark.parametrize(
    ("variables", "spoken"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "de_DE"}, "en"),
        ({"LANG": "fr_FR", "LC_ALL": "en_US"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "br:fr:en"}, "fr"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "fr"}, "en"),
    ],
)
def test_the_language_follows_the_locale(chevet, monkeypatch, variables, spoken):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert chevet("--help") == chevet("--help", "--lang", spoken)


@pytest.mark.parametrize(("identifier", "spoken"), [(0x040C, "fr"), (0x0C0C, "fr"), (0x0409, "en")])
def test_windows_gives_its_display_language(chevet, monkeypatch, identifier, spoken):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.delenv("LANG")
    monkeypatch.setattr(language, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert language.system_language() == spoken


def test_lang_goes_anywhere(chevet, campaign):
    before, after = chevet("--lang", "fr", "show", campaign), chevet("show", campaign, "--lang=FR")
    assert before == after and "Jour 1" in before.out


@pytest.mark.parametrize("name", usage.command_names())
def test_each_command_has_help_in_both_languages(chevet, name):
    french, english = (chevet(name, "--help", "--lang", spoken).out for spoken in LANGUAGES)
    assert "Exemples" in french and "Examples" in english
    assert english == chevet("help", name).out
    assert f"  {name} " in chevet("--help").out


@pytest.mark.parametrize("spoken", LANGUAGES)
def test_the_examples_in_the_help_work(chevet, spoken):
    for name in ("party.csv", "groupe.csv"):
        Path(name).write_text("name,pv\nAubin,3", encoding="utf-8")
    for name in ("new", "do", "show", "log", "play", "export", "import", "run", "examples", "rules"):
        for example in Words(spoken).say(f"cli.{name}.examples").splitlines():
            assert shlex.split(example)[:2] == ["chevet", name]
            chevet(*shlex.split(example)[1:], "--lang", spoken)


@pytest.mark.parametrize(
    ("line", "french", "english"),
    [
        ("shw c.chevet", "« show »", "“show”"),
        ("c.chevet", "chevet serve c.chevet", "chevet serve c.chevet"),
        ("show", "Il manque FICHIER", "FILE is missing"),
        ("do c.chevet", "Il manque MOTS", "WORDS… is missing"),
        ("show a a b", "« b » est de trop", "“b” is one argument too many"),
        ("show a --jsn", "« --json »", "“--json”"),
        ("show a --as", "--as attend une valeur", "--as needs a value"),
        ("show a --json=1", "sans valeur", "with no value"),
        ("new a", "Il manque l’option --game", "option --game is missing"),
        ("new a --game chess", "guerre-astrale", "guerre-astrale"),
        ("serve --port x", "0 à 65535", "0 to 65535"),
        ("serve --port 70000", "0 à 65535", "0 to 65535"),
        ("rules --game brigandyne --campaign a", "pas les deux", "not both"),
        ("show none.chevet", "n’existe pas", "does not exist"),
    ],
)
def test_usage_errors_are_told_in_both_languages(chevet, line, french, english):
    assert french in chevet("--lang", "fr", *line.split(), status=2).err
    assert english in chevet(*line.split(), status=2).err


def test_a_bad_language(chevet):
    assert "fr or en" in chevet("--lang", "de", "examples", status=2).err
    assert "needs a value" in chevet("examples", "--lang", status=2).err


@pytest.mark.parametrize(
    ("line", "file", "changed"),
    [
        ("", None, {}),
        ("--lang fr --no-browser", None, {"language": "fr", "browser": False}),
        ("serve a.chevet --port 0 --lan", Path("a.chevet"), {"port": 0, "lan": True}),
    ],
)
def test_serving(chevet, monkeypatch, line, file, changed):
    calls = []
    monkeypatch.setattr("chevet.server.start.serve", lambda file, **options: calls.append((file, options)))
    chevet(*line.split())
    usual = {"port": None, "lan": False, "browser": True, "language": "en"}
    assert calls == [(file, usual | {"language_was_asked": "--lang" in line} | changed)]


def screen(width):
    terminal = Terminal(Words("fr"))
    terminal.out = terminal.errors = Console(
        file=io.StringIO(), force_terminal=True, color_system=None, width=width, soft_wrap=True, _environ={}
    )
    return terminal


def test_a_screen_folds_long_lines_under_their_margin():
    terminal = screen(39)
    terminal.line("Aubin perd un à un tous ses points de vie : « aïe aïe aïe »", margin="  08:00  ")
    rows = terminal.out.file.getvalue().splitlines()
    assert rows == [
        "  08:00  Aubin perd un à un tous ses",
        "         points de vie : « aïe aïe",
        "         aïe »",
    ]


def test_only_a_prognosis_shows_a_progress_bar():
    terminal = screen(80)
    with progress_of(terminal, Heal("A", 1)) as progress:
        assert progress is None
    with progress_of(terminal, Odds("A", "1h")) as progress:
        progress(0.5)
    assert "50%" in terminal.errors.file.getvalue()


def test_do_imports_neither_the_web_nor_numpy_nor_the_prompt(campaign):
    code = "import sys, chevet.cli; chevet.cli.main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    ran = subprocess.run([sys.executable, "-c", code, "do", campaign, "damage Aubin 1"], capture_output=True)
    slow = {
        "chevet.server",
        "chevet.exchange",
        "starlette",
        "uvicorn",
        "jinja2",
        "numpy",
        "prompt_toolkit",
        "pydantic",
    }
    assert b"13/14" in ran.stdout
    assert not slow & set(ran.stderr.decode().split())


@pytest.mark.parametrize(("encoding", "name"), [("ascii", "Cedric"), ("cp1252", "Cédric")])
def test_a_console_that_lacks_signs_gets_the_nearest(chevet, monkeypatch, encoding, name):
    for flags, wanted in (([], f"{name}  #########. 26/30"), ([], "-> 26/30"), (["--json"], "C\\u00e9dric")):
        monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), encoding=encoding))
        chevet("run", "fleche-empoisonnee", "--lang", "fr", *flags)
        text = out.buffer.getvalue().decode(encoding)
        assert wanted in text and "?" not in text


def test_a_closed_pipe_is_quiet_and_the_command_is_saved(chevet, campaign):
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*PROGRAM, "do", campaign, "damage Aubin 1"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert ran.returncode == 1 and (ran.stderr == b"" or os.name == "nt")
    assert "13/14" in chevet("show", campaign).out


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_is_quiet(campaign):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*PROGRAM, "play", campaign], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as process:
        process.stdin.write(b"damage Aubin 1\n")
        process.stdin.flush()
        assert b"13/14" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
