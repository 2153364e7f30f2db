"""Fetches the pinned parts with npm and pip, then has `assemble.mjs` put them together."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[3]
# What the page's Python imports, by the platform of its wheel. Nothing is added for them.
WHEELS = {
    "pyemscripten_2026_0_wasm32": [
        "chardet==7.8.0",
        "jinja2==3.1.6",
        "msgspec==0.23.0",
        "numpy==2.6.0rc1",
        "python-calamine==0.11.0",
        "tomlkit==0.15.3",
    ],
    # It has no wheel for Pyodide, and works without its compiled part, which `packing` leaves out.
    "win_amd64": ["markupsafe==3.0.4"],
}
PYTHON = "3.14"


def _cache() -> Path:
    """For what only changes with the pinned versions, or with the way of packing them."""
    sources = (ROOT / "package-lock.json", HERE / "__main__.py", HERE / "packing.py", HERE / "assemble.mjs")
    return ROOT / "build/page" / hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


def _download(wheels: Path) -> None:
    draft = wheels.with_suffix(".draft")
    for platform, pins in WHEELS.items():
        options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}"]
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download", *options]
        subprocess.run([*pip, f"--platform={platform}", f"--dest={draft}", *pins], check=True)
    draft.rename(wheels)


def main(dist: Path) -> None:
    npm, node, cache = shutil.which("npm"), shutil.which("node"), _cache()
    if not (npm and node):
        sys.exit(
            "Construire la page demande Node.js 20 et npm. / Building the page needs Node.js 20 and npm."
        )
    try:
        subprocess.run([npm, "install", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT, check=True)
        if not (cache / "wheels").exists():
            _download(cache / "wheels")
    except subprocess.CalledProcessError:
        sys.exit("Il faut une connexion à Internet. / This needs an internet connection.")
    sys.exit(subprocess.call([node, HERE / "assemble.mjs", cache, dist]))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist")
