"""Start Chevet from a clone, installing what it needs in `.venv` the first time.

python run.py [ARGUMENTS]      the same as `chevet [ARGUMENTS]`
python run.py --test           the tests
python run.py --set-up         only install, with the development tools
"""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extras: str) -> None:
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installation de Chevet, une seule fois... / Installing Chevet, only once...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
        sys.exit(
            "L'installation demande une connexion à Internet. / Installing needs an internet connection."
        )
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Chevet demande Python 3.11 ou plus récent. / Chevet needs Python 3.11 or later.")
    mode = arguments[0] if arguments else ""
    install("[dev]" if mode in ("--test", "--set-up") else "")
    if mode == "--set-up":
        return 0
    if mode == "--test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    program = subprocess.Popen([PYTHON, "-m", "chevet", *arguments])
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:
            continue  # Ctrl+C reaches Chevet too, which stops by itself.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
