"""Start Chevet from its folder, installing what it needs the first time, as pins.txt says.

python run.py [ARGUMENTS]      the same as `chevet [ARGUMENTS]`
python run.py --test           the tests
python run.py --page           builds dist/chevet.html, Chevet in one file
python run.py --set-up         only install, with the development tools
"""

# A Python that is too old must get as far as saying so.
from __future__ import annotations

import csv
import hashlib
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PINS = ROOT / "pins.txt"
# On Windows this folder is often one that OneDrive syncs, and the environment has thousands of files.
# AppData would not do: the Microsoft Store's Python writes to a private copy of it.
HOME = Path.home() / ".chevet" if sys.platform == "win32" else ROOT
ENVIRONMENT = HOME / ".venv"
STAMP = ENVIRONMENT / "installed.json"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
LIBRARY = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"
OLDEST_PYTHON = (3, 11)
# Without its pyvenv.cfg the environment's Python still starts, but would install into the system's.
PROBE = f"""
import os, sys, sysconfig, pip
assert sys.prefix != sys.base_prefix and sys.version_info >= {OLDEST_PYTHON}
print(os.path.relpath(sysconfig.get_path("purelib"), sys.prefix))
"""
# What a failed installation prints, and what to say of it. The first that matches is the cause.
CAUSES = (
    (
        r"No space left|not enough space|Errno 28|WinError 112|disk is full",
        "Le disque est plein : libérez 300 Mo, puis relancez Chevet.",
        "The disk is full: free 300 MB, then start Chevet again.",
    ),
    (
        r"ensurepip is not|No module named '?(venv|ensurepip)",
        "Il manque à ce Python son module venv : installez le paquet python3-venv.",
        "This Python lacks its venv module: install the python3-venv package.",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "La connexion sécurisée est refusée : vérifiez la date de l’ordinateur, ou changez de réseau.",
        "The secure connection is refused: check the computer's date, or try another network.",
    ),
    (
        r"Connection ?Error|ProxyError|TimeoutError|connection broken|Could not connect|Failed to connect",
        "L’installation demande une connexion à Internet, cette fois seulement.",
        "Installing needs an internet connection, this time only.",
    ),
    (
        r"Errno (13|30)\b|WinError (5|32)\b|unable to open database|readonly database",
        "Impossible d’écrire dans ce dossier : fermez Chevet, ou copiez le dossier dans vos Documents.",
        "This folder cannot be written to: close Chevet, or copy the folder to your Documents.",
    ),
    (
        r"Long Path|WinError 206",
        "Le chemin de ce dossier est trop long pour Windows : déplacez-le dans C:\\Chevet.",
        "This folder's path is too long for Windows: move it to C:\\Chevet.",
    ),
    (
        r"No matching distribution|Failed building wheel|metadata-generation-failed",
        "Une bibliothèque est introuvable pour ce Python : essayez la version précédente de Python.",
        "A library cannot be found for this Python: try the previous version of Python.",
    ),
    ("", "L’installation a échoué : voyez ci-dessus.", "Installing failed: see above."),
)


def say(french: str, english: str) -> None:
    print(french, english, sep="\n", file=sys.stderr)


def fail(output: str) -> None:
    print(*output.strip().splitlines()[-8:], "", sep="\n", file=sys.stderr)
    say(*next(texts for pattern, *texts in CAUSES if re.search(pattern, output)))
    sys.exit(1)


def run(*command: str | Path) -> str:
    """Its output. It raises `CalledProcessError` if it fails, and `OSError` if it cannot start."""
    return subprocess.check_output(command, cwd=ROOT, stderr=subprocess.STDOUT, text=True, errors="replace")


def find_library() -> Path:
    return ENVIRONMENT / run(PYTHON, "-I", "-c", PROBE).splitlines()[-1]


def sound_library() -> Path | None:
    """The environment's site-packages, if its Python starts and no installed file has gone."""
    try:
        library = find_library()
        for package in library.glob("*.dist-info"):
            for name, *_ in csv.reader((package / "RECORD").read_text(encoding="utf-8").splitlines()):
                if not name.endswith(".pyc"):
                    os.stat(f"{library}/{name}")  # noqa: PTH116 (thousands of files at each start)
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None
    return library


def contents(library: Path) -> list[str]:
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()).hexdigest()
    return [project, *(package.name for package in library.glob("*.dist-info"))]


def last_install() -> tuple[list[str], str]:
    """Its contents, and the folder in which the development tools were installed, if they were."""
    try:
        installed, tools_folder = json.loads(STAMP.read_bytes())
    except (OSError, ValueError):
        return [], ""
    return installed, tools_folder


def is_ready(tools: bool) -> bool:
    library, (installed, tools_folder) = sound_library(), last_install()
    if library is None or (tools and tools_folder != str(HOME)):
        return False
    return bool(installed) and set(installed) <= set(contents(library))


def install(tools: bool) -> None:
    is_sound, (_, tools_folder) = sound_library() is not None, last_install()
    if not is_sound and os.path.lexists(ENVIRONMENT):
        say(
            "Le dossier .venv est abîmé ou périmé : il est refait, sans toucher aux campagnes.",
            "The .venv folder is damaged or out of date: it is remade. Your campaigns are safe.",
        )
    say("Installation de Chevet (une minute environ)...", "Installing Chevet (about a minute)...")
    # The tools' scripts hold the folder's path, so they do not survive a move. Chevet itself does.
    if not is_sound or tools_folder not in ("", str(HOME)):
        if ENVIRONMENT.is_symlink() or ENVIRONMENT.is_file():
            ENVIRONMENT.unlink()
        run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--retries=2", "--constraint", PINS.name)
    # Left to itself, pip would build with the newest of these. One of the tools, odfpy, has no wheel.
    run(*pip, "hatchling", "editables", *["setuptools"] * tools)
    run(*pip, "--no-build-isolation", "--editable", ".[dev]" if tools else ".")
    STAMP.write_text(json.dumps([contents(find_library()), str(HOME) if tools else ""]), encoding="ascii")


def link_sources() -> None:
    """The environment runs this folder's Chevet, even if it was installed from another or has moved."""
    # Windows reads a .pth file in its code page and not in UTF-8, so accents are escaped.
    line = f"import sys; sys.path.append({str(ROOT / 'src')!a})".encode()
    for link in ENVIRONMENT.glob(f"{LIBRARY}/*chevet.pth"):
        if link.read_bytes() != line:
            link.write_bytes(line)


def set_up(tools: bool) -> None:
    try:
        if not is_ready(tools):
            HOME.mkdir(exist_ok=True)
            # A second double click waits for the first. SQLite has the only portable file lock at hand.
            with closing(sqlite3.connect(HOME / ".venv.lock", timeout=3600)) as lock:
                lock.execute("BEGIN EXCLUSIVE")
                if not is_ready(tools):
                    install(tools)
        link_sources()
    except subprocess.CalledProcessError as error:
        fail(error.output)
    except (OSError, sqlite3.Error) as error:
        fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        say(
            "Chevet demande Python 3.11 ou plus récent : https://www.python.org/downloads/",
            "Chevet needs Python 3.11 or later: https://www.python.org/downloads/",
        )
        return 1
    mode, *others = arguments or [""]
    set_up(tools=mode in ("--test", "--set-up"))
    if mode == "--set-up":
        return 0
    if mode == "--test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n2", "--dist=worksteal", *others], cwd=ROOT)
    if mode == "--page":
        return subprocess.call([PYTHON, "-m", "chevet.browser.builder", *others], cwd=ROOT)
    program = subprocess.Popen([PYTHON, "-P", "-m", "chevet", *arguments])
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:
            continue  # Ctrl+C reaches Chevet too, which stops by itself.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
